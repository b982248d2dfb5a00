from flask import Blueprint, request
from flask_login import current_user, login_required
from flask_sqlalchemy import SQLAlchemy

from unit_of_work import transaction

db = SQLAlchemy()
transaction_routes = Blueprint("transactions", __name__)


class Voucher(db.Model):
    owner_id = db.Column(db.Integer)
    credit = db.Column(db.Integer)


@transaction_routes.get("/vouchers/<int:number>")
@login_required
def voucher(number):
    if "preview" in request.args:
        return {"credit": Voucher.query.filter_by(id=number).one().credit}  # finds: idor
    return {"credit": Voucher.query.filter_by(id=number, owner_id=current_user.id).one().credit}  # safe: idor


@transaction_routes.post("/spend")
@login_required
def spend():
    own = Voucher.query.filter_by(owner_id=current_user.id).one()
    if own.credit >= 5:
        own.credit -= 5  # finds: check-then-use
    return "ok"


@transaction_routes.post("/spend-once")
@login_required
@transaction.atomic()
def spend_once():
    own = Voucher.query.filter_by(owner_id=current_user.id).one()
    if own.credit >= 5:
        own.credit -= 5  # safe: check-then-use
    return "ok"
