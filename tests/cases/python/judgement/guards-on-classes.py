import sqlite3

from flask import Flask
from flask.views import MethodView
from flask_login import login_required
from gatekeeping import rules

app = Flask(__name__)
db = sqlite3.connect("club.db")


class Fees(MethodView):
    decorators = [login_required]

    def post(self):
        db.execute("DELETE FROM fees")

    def put(self):
        db.execute("UPDATE fees SET paid = 1")


class Courts(MethodView):
    decorators = [rules.requires(rules.Groundskeeper)]

    def post(self):  # safe: missing-auth-check
        db.execute("DELETE FROM courts")


class Lockers(MethodView):
    def post(self):  # finds: missing-auth-check
        db.execute("DELETE FROM lockers")


app.add_url_rule("/fees", view_func=Fees.as_view("fees"))
app.add_url_rule("/courts", view_func=Courts.as_view("courts"))
app.add_url_rule("/lockers", view_func=Lockers.as_view("lockers"))
