import enum
import re
import sqlite3
import string
from datetime import datetime

from flask import Flask, abort, request

app = Flask(__name__)
db = sqlite3.connect("shop.db")
COLUMNS = {"title", "price"}


class Order(enum.Enum):
    TITLE = "title"


def cleaned(name):
    return name if re.fullmatch(r"[a-z]+", name) else None


def verdict(name):
    if not name.isalnum():
        return False, "letters and digits only"
    return True, ""


def require(condition):
    if not condition:
        abort(400)


@app.route("/value-or-none")
def value_or_none():
    if (column := cleaned(request.args["by"])) is not None:
        db.execute("SELECT " + column)  # safe: sql-injection
    return "ok"


@app.route("/failed-cast-ignored")
def failed_cast_ignored():
    limit = request.args["limit"]
    try:
        int(limit)
    except ValueError:
        pass
    db.execute("SELECT 1 LIMIT " + limit)  # finds: sql-injection
    return "ok"


@app.route("/error-variable")
def error_variable():
    column, error = request.args["by"], None
    if not column.isalnum():
        error = "letters and digits only"
    if error is None:
        db.execute("SELECT " + column)  # safe: sql-injection
    return "ok"


@app.route("/error-list")
def error_list():
    column, errors = request.args["by"], []
    if not column.isalnum():
        errors.append("letters and digits only")
    if not errors:
        db.execute("SELECT " + column)  # safe: sql-injection
    return "ok"


@app.route("/verdict-and-reason")
def verdict_and_reason():
    column = request.args["by"]
    valid, _ = verdict(column)
    if valid:
        db.execute("SELECT " + column)  # safe: sql-injection
    return "ok"


@app.route("/condition-passed-on")
def condition_passed_on():
    column = request.args["by"]
    require(column.isalnum())
    db.execute("SELECT " + column)  # safe: sql-injection
    return "ok"


@app.route("/enum-member")
def enum_member():
    db.execute("SELECT " + Order(request.args["by"]).value)  # safe: sql-injection
    return "ok"


@app.route("/each-in-a-loop")
def each_in_a_loop():
    columns = request.args["columns"].split(",")
    for column in columns:
        if column not in COLUMNS:
            abort(400)
    db.execute("SELECT " + ",".join(columns))  # safe: sql-injection
    return "ok"


@app.route("/filtered-keys")
def filtered_keys():
    changes = {key: value for key, value in request.form.items() if key in COLUMNS}
    db.execute("UPDATE book SET " + ",".join(f"{key}=?" for key in changes), [*changes.values()])  # safe: sql-injection
    return "ok"


@app.route("/unfiltered-keys")
def unfiltered_keys():
    db.execute("UPDATE book SET " + ",".join(f"{key}=?" for key in request.form), [*request.form.values()])  # finds: sql-injection
    return "ok"


@app.route("/set-operations")
def set_operations():
    columns = request.args.getlist("column")
    db.execute("SELECT " + ",".join(set(columns) & COLUMNS))  # safe: sql-injection
    if not set(columns) - COLUMNS:
        db.execute("SELECT " + ",".join(columns))  # safe: sql-injection
    return "ok"


@app.route("/alphabets")
def alphabets():
    code = request.args["code"]
    db.execute("SELECT " + "".join(filter(str.isdigit, code)))  # safe: sql-injection
    db.execute("SELECT " + "".join(re.findall(r"\d", code)))  # safe: sql-injection
    if set(code) <= set(string.digits):
        db.execute("SELECT " + code)  # safe: sql-injection
    if code.replace("_", "").isalnum():
        db.execute("SELECT " + code)  # safe: sql-injection
    return "ok"


@app.route("/parsed-date")
def parsed_date():
    day = request.args["day"]
    datetime.strptime(day, "%Y-%m-%d")
    db.execute(f"SELECT * FROM sale WHERE day = '{day}'")  # safe: sql-injection
    return "ok"


@app.route("/quoted-identifier")
def quoted_identifier():
    table = request.args["table"].replace('"', '""')
    db.execute(f'SELECT * FROM "{table}"')  # safe: sql-injection
    return "ok"
