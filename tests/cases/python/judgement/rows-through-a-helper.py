import sqlite3

from flask import Flask, jsonify

app = Flask(__name__)
db = sqlite3.connect("club.db")


def rows(statement):
    return db.execute(statement).fetchall()


@app.get("/members")
def members():
    return jsonify(rows("SELECT name, password FROM members"))  # finds: secret-in-response


@app.get("/names")
def names():
    return jsonify(rows("SELECT name FROM members"))  # safe: secret-in-response
