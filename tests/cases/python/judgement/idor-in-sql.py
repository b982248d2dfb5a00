import sqlite3
from functools import wraps

from flask import Flask, abort, jsonify, redirect, request, session

app = Flask(__name__)
db = sqlite3.connect("club.db")
db.execute("CREATE TABLE bookings (id INTEGER, user_id INTEGER, slot TEXT)")
db.execute("CREATE TABLE courts (id INTEGER, surface TEXT)")


def members_only(view):
    @wraps(view)
    def checked(*args, **kwargs):
        if "user_id" not in session:
            return redirect("/login")
        return view(*args, **kwargs)

    return checked


@app.get("/bookings/<int:booking_id>")
@members_only
def booking(booking_id):
    return jsonify(db.execute("SELECT slot FROM bookings WHERE id = ?", (booking_id,)).fetchone())  # finds: idor


@app.post("/bookings/<int:booking_id>/cancel")
@members_only
def cancel(booking_id):
    db.execute("DELETE FROM bookings WHERE id = ?", (booking_id,))  # finds: idor
    return "ok"


@app.post("/bookings/<int:booking_id>/drop")
@members_only
def drop(booking_id):
    db.execute("DELETE FROM bookings WHERE id = ? AND user_id = ?", (booking_id, session["user_id"]))  # safe: idor
    return "ok"


@app.post("/bookings/<int:booking_id>/release")
@members_only
def release(booking_id):
    mine = db.execute("SELECT 1 FROM bookings WHERE id = ? AND user_id = ?", (booking_id, session["user_id"]))
    if not mine.fetchone():
        abort(404)
    db.execute("DELETE FROM bookings WHERE id = ?", (booking_id,))  # safe: idor
    return "ok"


@app.get("/courts/<int:court_id>")
@members_only
def court(court_id):
    return jsonify(db.execute("SELECT surface FROM courts WHERE id = ?", (court_id,)).fetchone())  # safe: idor


@app.get("/history")
@members_only
def history():
    user_id = request.args["user_id"]
    return jsonify(db.execute("SELECT slot FROM visits WHERE user_id = ?", (user_id,)).fetchall())  # finds: idor


@app.post("/email")
@members_only
def change_email():
    form = request.form
    db.execute("UPDATE users SET email = ? WHERE username = ?", (form["email"], form["username"]))  # finds: idor
    return "ok"


@app.post("/my-email")
@members_only
def change_own_email():
    db.execute("UPDATE users SET email = ? WHERE id = ?", (request.form["email"], session["user_id"]))  # safe: idor
    return "ok"
