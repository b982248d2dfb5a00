import sqlite3

from flask import Blueprint, abort, session

bp = Blueprint("stock", __name__, url_prefix="/stock")


@bp.before_request
def require_user():
    if "user" not in session:
        abort(401)


@bp.post("/purge")
def purge_stock():  # safe: missing-auth-check
    sqlite3.connect("shop.db").execute("DELETE FROM stock")
    return "ok"
