from flask import Flask
from flask_login import current_user, login_required
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    username = db.Column(db.String)


@app.get("/people/<username>")
@login_required
def page(username):
    user = User.query.filter_by(username=username).first_or_404()  # safe: idor
    return {"id": user.id}


@app.post("/people/<username>/remove")
@login_required
def remove(username):
    db.session.delete(User.query.filter_by(username=username).first_or_404())  # finds: idor
    return "ok"


@app.post("/people/<int:number>/follow")
@login_required
def follow(number):
    user = User.query.get_or_404(number)  # safe: idor
    current_user.follow(user)
    db.session.commit()
    return "ok"
