import os
import re
import sqlite3
from urllib.parse import urlparse

import jwt
import workflows
from flask import Flask, redirect, request
from flask_login import current_user, login_required

app = Flask(__name__)
db = sqlite3.connect("shop.db")


@app.post("/links")
@login_required
def add_link():
    link = urlparse(request.form["link"])
    db.execute("INSERT INTO links VALUES (?)", [f"{link.username}:{link.password}"])  # safe: plaintext-password
    db.execute("INSERT INTO mirrors VALUES (?)", [request.form["password"]])  # finds: plaintext-password
    return "ok"


@app.post("/back")
@login_required
def back():
    target = request.args["to"]
    if re.match(r"^/[a-z]+", target):
        redirect(target)  # safe: open-redirect
    if re.match(r"^/[a-z]*", target):
        redirect(target)  # finds: open-redirect
    return "ok"


@app.post("/rebuild")
@login_required
def rebuild():
    try:
        jwt.decode(request.form["grant"], os.environ["KEY"], algorithms=["HS256"])  # safe: swallowed-check
    except jwt.InvalidTokenError:
        pass
    else:
        os.system("make")
    return "ok"


@app.post("/publish")
def publish():  # safe: missing-auth-check
    workflows.find("publish")(user=current_user).run()
    db.execute("UPDATE pages SET live = 1")
    return "ok"


@app.post("/withdraw")
def withdraw():  # finds: missing-auth-check
    workflows.find("withdraw")().run()
    db.execute("UPDATE pages SET live = 0")
    return "ok"
