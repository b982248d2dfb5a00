import html
import re
import sqlite3

import psycopg2
import pymysql
from flask import Flask, abort, request
from psycopg2 import sql
from sqlalchemy import create_engine, text

app = Flask(__name__)
engine = create_engine("sqlite:///shop.db")
COLUMNS = {"name", "price"}


@app.route("/by-name")
def by_name():
    cursor = sqlite3.connect("shop.db").cursor()
    name = request.args["name"]
    cursor.execute("SELECT * FROM items WHERE name = '%s'" % name)  # finds: sql-injection
    cursor.execute("SELECT * FROM items WHERE name = ?", (name,))  # safe: sql-injection
    cursor.execute(  # finds: sql-injection
        "SELECT * FROM items WHERE name = '" + name + "' AND stock > ?",
        (0,),
    )
    return "ok"


@app.route("/by-size")
def by_size():
    cursor = pymysql.connect(database="shop").cursor()
    size = request.args["size"]
    cursor.execute(f"SELECT * FROM items WHERE size = {size}")  # finds: sql-injection
    cursor.execute(f"SELECT * FROM items WHERE size = {html.escape(size)}")  # finds: sql-injection
    cursor.execute(f"SELECT * FROM items WHERE size = {int(size)}")  # safe: sql-injection
    return "ok"


@app.route("/sorted-items")
def sorted_items():
    cursor = psycopg2.connect("dbname=shop").cursor()
    column, direction = request.args["column"], request.args["direction"]
    cursor.execute(sql.SQL("SELECT * FROM items ORDER BY {}").format(sql.Identifier(column)))  # safe: sql-injection
    cursor.execute(sql.SQL("SELECT * FROM items ORDER BY " + column))  # finds: sql-injection
    if column not in COLUMNS:
        abort(400)
    cursor.execute(f"SELECT * FROM items ORDER BY {column}")  # safe: sql-injection
    cursor.execute(f"SELECT * FROM items ORDER BY {column} {direction}")  # finds: sql-injection
    return "ok"


@app.route("/by-brand")
def by_brand():
    brand = request.args["brand"]
    with engine.connect() as db:
        db.execute(text(f"SELECT * FROM items WHERE brand = '{brand}'"))  # finds: sql-injection
        db.execute(text("SELECT * FROM items WHERE brand = :brand"), {"brand": brand})  # safe: sql-injection
    return "ok"


@app.route("/by-code")
def by_code():
    db = sqlite3.connect("shop.db")
    code = request.args["code"]
    if re.match(r"[A-Z]+", code):
        db.execute(f"SELECT * FROM items WHERE code = '{code}'")  # finds: sql-injection
    if re.match(r"^[A-Z]+$", code):
        db.execute(f"SELECT * FROM items WHERE code = '{code}'")  # safe: sql-injection
    return "ok"


@app.route("/by-tags")
def by_tags():
    db = sqlite3.connect("shop.db")
    tags = request.args.getlist("tag")
    db.execute("SELECT * FROM items WHERE tag IN (%s)" % ",".join(tags))  # finds: sql-injection
    db.execute("SELECT * FROM items WHERE tag IN (%s)" % ",".join("?" for _ in tags), tags)  # safe: sql-injection
    db.execute("SELECT * FROM items WHERE tag IN (%s)" % ",".join("?" * len(tags)), tags)  # safe: sql-injection
    return "ok"
