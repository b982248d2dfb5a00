rule: sql-injection
title: SQL injection
cwe: 89
severity: high
sources: [remote, stored]
reaches: an SQL statement
metacharacters: "'\"`\\ \t\n;()"
safe_without: [["'"], ['"'], ["`"]]

what: Input becomes part of the text of an SQL statement, at once or after it was saved and read back.
why: >-
  A quote or a keyword in the input changes the statement, so the caller can read or alter any row that the
  connection can.
advice: Keep the statement constant and pass the values as parameters.

bad: |
  import sqlite3

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.get("/books")
  def books():
      title = request.args["title"]
      db = sqlite3.connect("shop.db")
      rows = db.execute(f"SELECT price FROM books WHERE title = '{title}'")
      return jsonify(rows.fetchall())

better: |
  import sqlite3

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.get("/books")
  def books():
      title = request.args["title"]
      db = sqlite3.connect("shop.db")
      rows = db.execute("SELECT price FROM books WHERE title = ?", (title,))
      return jsonify(rows.fetchall())
