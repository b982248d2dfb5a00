from flask import Flask, abort
from flask_login import current_user, login_required
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class Invoice(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    owner_id = db.Column(db.Integer, db.ForeignKey("user.id"))
    total = db.Column(db.Integer)


@app.get("/invoices/<int:invoice_id>")
@login_required
def invoice(invoice_id):
    found = Invoice.query.get_or_404(invoice_id)  # finds: idor
    return {"total": found.total}


@app.get("/invoices/<int:invoice_id>/total")
@login_required
def total(invoice_id):
    found = Invoice.query.filter_by(id=invoice_id, owner_id=current_user.id).first_or_404()  # safe: idor
    return {"total": found.total}


@app.get("/invoices/<int:invoice_id>/copy")
@login_required
def duplicate(invoice_id):
    found = Invoice.query.get_or_404(invoice_id)  # safe: idor
    if found.owner_id != current_user.id:
        abort(403)
    return {"total": found.total}
