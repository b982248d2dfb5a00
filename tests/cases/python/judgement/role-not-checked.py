import sqlite3

from flask import Flask, abort, redirect, session

app = Flask(__name__)
db = sqlite3.connect("club.db")


@app.post("/admin/courts/close")
def close_courts():  # safe: missing-auth-check
    if session.get("role") != "admin":
        abort(403)
    db.execute("UPDATE courts SET open = 0")
    return "ok"


@app.post("/admin/fees/waive")
def waive_fees():  # finds: missing-auth-check
    if "user_id" not in session:
        return redirect("/login")
    db.execute("DELETE FROM fees")
    return "ok"


@app.post("/contact-admin")
def contact_admin():  # safe: missing-auth-check
    if "user_id" not in session:
        return redirect("/login")
    db.execute("INSERT INTO calls (member) VALUES (?)", (session["user_id"],))
    return "ok"
