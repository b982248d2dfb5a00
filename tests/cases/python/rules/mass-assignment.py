from flask import Flask, request, session
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)
EDITABLE = ("name", "city")


class Member(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    name = db.Column(db.String)
    city = db.Column(db.String)
    is_admin = db.Column(db.Boolean, default=False)


@app.post("/join")
def join():
    body = request.get_json()
    db.session.add(Member(**body))  # finds: mass-assignment
    db.session.add(Member(name=body["name"], city=body["city"]))  # safe: mass-assignment
    db.session.add(Member(**{field: body[field] for field in EDITABLE}))  # safe: mass-assignment
    return "ok"


@app.post("/edit")
def edit():
    member = db.session.get(Member, session["member"])
    for field, value in request.form.items():
        setattr(member, field, value)  # finds: mass-assignment
    db.session.commit()
    return "ok"


@app.post("/edit-listed")
def edit_listed():
    member = db.session.get(Member, session["member"])
    for field, value in request.form.items():
        if field in EDITABLE:
            setattr(member, field, value)  # safe: mass-assignment
    db.session.commit()
    return "ok"
