import os
import sqlite3
from functools import wraps

import jwt
from flask import Flask, jsonify, request

app = Flask(__name__)
db = sqlite3.connect("bank.db")


def with_caller(view):
    @wraps(view)
    def checked(*args, **kwargs):
        try:
            claims = jwt.decode(request.headers["Authorization"], os.environ["KEY"], algorithms=["HS256"])
        except jwt.PyJWTError:
            return "no", 401
        return view(claims, *args, **kwargs)

    return checked


@app.post("/transfer")
@with_caller
def transfer(claims):
    body = request.get_json()
    db.execute("UPDATE accounts SET total = total - ? WHERE id = ?", (body["sum"], body["from_account"]))  # finds: idor
    return "ok"


@app.post("/pay")
@with_caller
def pay(claims):
    body = request.get_json()
    db.execute("UPDATE accounts SET total = total - ? WHERE id = ?", (body["sum"], claims["sub"]))  # safe: idor
    return "ok"


@app.get("/cards/<int:number>")
@with_caller
def card(claims, number):
    return jsonify(db.execute(f"SELECT expiry FROM cards WHERE id = {number}").fetchone())  # finds: idor


@app.get("/my-cards/<int:number>")
@with_caller
def own_card(claims, number):
    row = db.execute(f"SELECT owner, expiry FROM cards WHERE id = {number}").fetchone()  # safe: idor
    if row[0] != claims["sub"]:
        return "no", 403
    return jsonify(row[1])


@app.post("/register")
def register():
    form = request.form
    db.execute("INSERT INTO users (name, role) VALUES (?, ?)", (form["name"], form.get("role", "user")))  # finds: mass-assignment
    db.execute("INSERT INTO users (name, role) VALUES (?, ?)", (form["name"], "user"))  # safe: mass-assignment
    return "ok"
