import os

from flask import Flask, request
from util import clean

app = Flask(__name__)


@app.route("/ship")
def ship():
    os.system("ship " + clean(request.args["order"]))  # safe: command-injection
    return "ok"
