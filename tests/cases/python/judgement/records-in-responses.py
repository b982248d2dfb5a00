import sqlite3

from flask import Flask, jsonify
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)
raw = sqlite3.connect("club.db")
raw.execute("CREATE TABLE members (id INTEGER, name TEXT, password_hash TEXT)")
raw.execute("CREATE TABLE courts (id INTEGER, surface TEXT)")


class Coach(db.Model):
    name = db.Column(db.String)
    password = db.Column(db.String)

    def everything(self):
        return {"name": self.name, "password": self.password}

    def card(self):
        return {"name": self.name}


@app.get("/coaches")
def coaches():
    return jsonify([coach.everything() for coach in Coach.query.all()])  # finds: secret-in-response


@app.get("/coach-cards")
def coach_cards():
    return jsonify([coach.card() for coach in Coach.query.all()])  # safe: secret-in-response


@app.get("/members")
def members():
    rows = raw.execute("SELECT * FROM members").fetchall()
    return jsonify([dict(row) for row in rows])  # finds: secret-in-response


@app.get("/first-member")
def first_member():
    return jsonify(raw.execute("SELECT name, password_hash FROM members").fetchone())  # finds: secret-in-response


@app.get("/member-names")
def member_names():
    rows = raw.execute("SELECT * FROM members").fetchall()
    return jsonify([row["name"] for row in rows])  # safe: secret-in-response


@app.get("/member-name")
def member_name():
    row = raw.execute("SELECT * FROM members").fetchone()
    return jsonify(name=row[1])  # safe: secret-in-response


@app.get("/courts")
def courts():
    return jsonify(raw.execute("SELECT * FROM courts").fetchall())  # safe: secret-in-response
