import sqlite3

from flask import Blueprint, abort
from flask_login import current_user, login_required

admin = Blueprint("admin", __name__, url_prefix="/admin")


def run(statement):
    sqlite3.connect("shop.db").execute(statement)


@admin.post("/orders/purge")
@login_required
def purge_orders():  # safe: missing-auth-check
    run("DELETE FROM orders")
    return "ok"


@admin.post("/reviews/purge")
@login_required
def purge_reviews():  # safe: missing-auth-check
    run("DELETE FROM reviews")
    return "ok"


@admin.post("/baskets/purge")
@login_required
def purge_baskets():  # safe: missing-auth-check
    run("DELETE FROM baskets")
    return "ok"


@admin.post("/users/purge")
def purge_users():  # finds: missing-auth-check
    run("DELETE FROM users")
    return "ok"


@admin.post("/coupons/purge")
def purge_coupons():  # safe: missing-auth-check
    if not current_user.is_authenticated:
        abort(401)
    run("DELETE FROM coupons")
    return "ok"


@admin.get("/login")
def login():  # safe: missing-auth-check
    return "<form></form>"
