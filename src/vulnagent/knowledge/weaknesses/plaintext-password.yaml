rule: plaintext-password
title: Password stored in plain text
cwe: 256
severity: medium
sources: [password]
sinks: [storage]
reaches: storage
any_value: true

what: A password is stored as it was typed, or in an encoding that can be undone.
why: >-
  Whoever reads the database or a backup gets every user's password, for this site and for those where it is
  reused.
advice: Store only a hash made by Argon2, scrypt or bcrypt.

bad: |
  import sqlite3

  from flask import Flask, request

  app = Flask(__name__)


  @app.post("/join")
  def join():
      password = request.form["password"]
      with sqlite3.connect("shop.db") as db:
          db.execute("INSERT INTO users (name, password) VALUES (?, ?)", (request.form["name"], password))
      return "Welcome"

better: |
  import sqlite3

  from flask import Flask, request
  from werkzeug.security import generate_password_hash

  app = Flask(__name__)


  @app.post("/join")
  def join():
      password = request.form["password"]
      password = generate_password_hash(password)
      with sqlite3.connect("shop.db") as db:
          db.execute("INSERT INTO users (name, password) VALUES (?, ?)", (request.form["name"], password))
      return "Welcome"
