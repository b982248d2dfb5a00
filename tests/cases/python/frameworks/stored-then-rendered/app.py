import sqlite3

from flask import Flask, render_template, request
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class Review(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    body = db.Column(db.Text)


@app.post("/review")
def review():
    db.session.add(Review(body=request.form["body"]))
    db.session.commit()
    return "ok"


@app.route("/reviews")
def reviews():
    return render_template("reviews.html", reviews=Review.query.all())


@app.post("/sign")
def sign():
    sqlite3.connect("shop.db").execute("INSERT INTO guests (message) VALUES (?)", (request.form["message"],))
    return "ok"


@app.route("/guests")
def guests():
    rows = sqlite3.connect("shop.db").execute("SELECT message FROM guests").fetchall()
    return render_template("guests.html", rows=rows)
