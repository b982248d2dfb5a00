import base64
import sqlite3

import bcrypt
from flask import Flask, request
from flask_sqlalchemy import SQLAlchemy
from werkzeug.security import generate_password_hash

app = Flask(__name__)
db = SQLAlchemy(app)


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    name = db.Column(db.String)
    password = db.Column(db.String)


@app.post("/register")
def register():
    db.session.add(User(name=request.form["name"], password=request.form["password"]))  # finds: plaintext-password
    db.session.commit()
    return "ok"


@app.post("/register-hashed")
def register_hashed():
    db.session.add(User(name=request.form["name"], password=generate_password_hash(request.form["password"])))  # safe: plaintext-password
    db.session.commit()
    return "ok"


@app.post("/enrol")
def enrol():
    store = sqlite3.connect("users.db")
    password = request.form["password"]
    store.execute("INSERT INTO users (password) VALUES (?)", (password,))  # finds: plaintext-password
    store.execute("INSERT INTO users (password) VALUES (?)", (base64.b64encode(password.encode()),))  # finds: plaintext-password
    store.execute("INSERT INTO users (password) VALUES (?)", (bcrypt.hashpw(password.encode(), bcrypt.gensalt()),))  # safe: plaintext-password
    return "ok"
