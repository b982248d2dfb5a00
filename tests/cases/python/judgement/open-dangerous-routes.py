import sqlite3

from flask import Flask, abort, jsonify, session

app = Flask(__name__)
db = sqlite3.connect("club.db")


@app.get("/me")
def me():
    if "user_id" not in session:
        abort(401)
    return "ok"


@app.get("/courts")
def courts():  # safe: missing-auth-check
    return jsonify(db.execute("SELECT surface FROM courts").fetchall())


@app.get("/fixtures")
def fixtures():  # safe: missing-auth-check
    return jsonify(db.execute("SELECT day FROM fixtures").fetchall())


@app.post("/users")
def create_user():  # safe: missing-auth-check
    db.execute("INSERT INTO users DEFAULT VALUES")
    return "ok"


@app.get("/debug/members")
def dump_members():  # finds: missing-auth-check
    return jsonify(db.execute("SELECT name, phone FROM members").fetchall())


@app.get("/admin/status")
def admin_status():  # finds: missing-auth-check
    return jsonify(db.execute("SELECT name, owed FROM members").fetchall())


@app.delete("/members/<int:number>")
def delete_member(number):  # finds: missing-auth-check
    db.execute("DELETE FROM members WHERE rowid = ?", (number,))
    return "ok"
