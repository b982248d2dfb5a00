import os
import sqlite3

from flask import Flask, abort, request
from flask_login import current_user, login_required

app = Flask(__name__)
db = sqlite3.connect("club.db")


def fits():
    if current_user.is_admin:
        return True
    return False


def usable(name):
    return os.access(name, os.R_OK)


@app.post("/fees/early")
@login_required
def waive_then_ask():
    db.execute("DELETE FROM fees")  # finds: check-after-action
    if not fits():
        abort(403)


@app.post("/fees/late")
@login_required
def ask_then_waive():
    if not fits():
        abort(403)
    db.execute("DELETE FROM fees")  # safe: check-after-action


@app.get("/rules")
def rules():
    path = os.path.join("rules", str(int(request.args["year"])))
    if usable(path):
        return open(path).read()  # finds: check-then-use


@app.get("/minutes")
def minutes():
    path = os.path.join("minutes", str(int(request.args["year"])))
    if usable("minutes/published"):
        return open(path).read()  # safe: check-then-use
