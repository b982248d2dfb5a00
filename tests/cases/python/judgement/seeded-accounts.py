import sqlite3

from flask import Flask, request
from werkzeug.security import generate_password_hash

app = Flask(__name__)
db = sqlite3.connect("club.db")
ACCOUNTS = {"admin": "adm1n-club"}


def seed():
    db.execute("INSERT INTO members (name, password) VALUES ('admin', 'cl0ver')")  # finds: hardcoded-credential


def seed_unnamed_columns():
    db.execute("CREATE TABLE users (id INTEGER, name TEXT, password TEXT)")
    db.execute("INSERT INTO users VALUES (1, 'admin', 'th1stle')")  # finds: hardcoded-credential


def seed_by_parameters():
    db.execute("INSERT INTO members (name, password) VALUES (?, ?)", ("root", "n3ttle"))  # finds: hardcoded-credential


def seed_many():
    rows = [("ann", "f3rn-1"), ("bob", "f3rn-2")]
    db.executemany("INSERT INTO members (name, password) VALUES (?, ?)", rows)  # finds: hardcoded-credential


def seed_hashed():
    return generate_password_hash("m0ss-admin")  # finds: hardcoded-credential


def seed_harmlessly(digest):
    db.execute("INSERT INTO members (name, password) VALUES ('admin', ?)", (digest,))  # safe: hardcoded-credential
    db.execute("INSERT INTO members (name, password) VALUES ('daemon', '!')")  # safe: hardcoded-credential
    db.execute("INSERT INTO courts (name, surface) VALUES ('north', 'clay')")  # safe: hardcoded-credential


@app.post("/login")
def login():
    if request.form["name"] == "admin" and request.form["password"] == "password":  # finds: hardcoded-credential
        return "welcome"
    return "no", 401


def refuse_slowly():
    generate_password_hash("n0-such-user")  # safe: hardcoded-credential
