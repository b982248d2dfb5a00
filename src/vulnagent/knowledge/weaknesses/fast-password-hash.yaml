rule: fast-password-hash
title: Fast password hash
cwe: 916
severity: medium
sources: [password]
sinks: [digest]
reaches: a fast hash function
any_value: true

what: A password is hashed with a general-purpose function such as SHA-256.
why: >-
  Such functions are built for speed, so stolen hashes can be tested against billions of guesses a second. A
  salt does not slow the guessing of one hash.
advice: Hash passwords with Argon2, scrypt or bcrypt.

bad: |
  import hashlib
  import sqlite3

  from flask import Flask, request

  app = Flask(__name__)


  @app.post("/join")
  def join():
      password = request.form["password"]
      hashed = hashlib.sha256(password.encode()).hexdigest()
      with sqlite3.connect("shop.db") as db:
          db.execute("INSERT INTO users (name, password) VALUES (?, ?)", (request.form["name"], hashed))
      return "Welcome"

better: |
  import sqlite3

  from flask import Flask, request
  from werkzeug.security import generate_password_hash

  app = Flask(__name__)


  @app.post("/join")
  def join():
      password = request.form["password"]
      hashed = generate_password_hash(password)
      with sqlite3.connect("shop.db") as db:
          db.execute("INSERT INTO users (name, password) VALUES (?, ?)", (request.form["name"], hashed))
      return "Welcome"
