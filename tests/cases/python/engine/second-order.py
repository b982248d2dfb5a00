import sqlite3

from flask import Flask, request

app = Flask(__name__)
db = sqlite3.connect("club.db")


@app.post("/join")
def join():
    db.execute("INSERT INTO members (nickname) VALUES (?)", [request.form["nickname"]])
    db.execute("INSERT INTO rooms (floor) VALUES (?)", [int(request.form["floor"])])
    return "ok"


@app.post("/tidy")
def tidy():
    member = db.execute("SELECT * FROM members").fetchone()
    db.execute(f"DELETE FROM notes WHERE author = '{member['nickname']}'")  # finds: sql-injection
    db.execute("DELETE FROM notes WHERE author = ?", [member["nickname"]])  # safe: sql-injection
    db.execute(f"DELETE FROM notes WHERE member = {member[0]}")  # safe: sql-injection
    room = db.execute("SELECT * FROM rooms").fetchone()
    db.execute(f"DELETE FROM notes WHERE floor = '{room['floor']}'")  # safe: sql-injection
    return "ok"
