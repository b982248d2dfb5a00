import sqlite3

from flask import Flask
from flask_login import login_required

app = Flask(__name__)
db = sqlite3.connect("club.db")


@app.get("/courts")
def courts():  # safe: missing-auth-check
    return db.execute("SELECT surface FROM courts").fetchall()


@app.get("/invoices")
def invoices():  # finds: missing-auth-check
    return db.execute("SELECT total FROM invoices").fetchall()


@app.get("/payments")
@login_required
def payments():
    return db.execute("SELECT total FROM payments").fetchall()


@app.get("/messages")
@login_required
def messages():
    return db.execute("SELECT body FROM messages").fetchall()


@app.get("/cards")
@login_required
def cards():
    return db.execute("SELECT issuer FROM cards").fetchall()
