from flask import Flask, abort, request
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class Member(db.Model):
    is_admin = db.Column(db.Boolean)


@app.post("/join")
def join():
    db.session.add(Member(is_admin=int(request.form["flag"])))  # finds: mass-assignment


@app.post("/enrol")
def enrol():
    flag = request.form["flag"]
    if flag:
        abort(400)
    db.session.add(Member(is_admin=flag))  # safe: mass-assignment
