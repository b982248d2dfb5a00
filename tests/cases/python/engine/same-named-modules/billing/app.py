import os

from flask import Flask, request
from util import clean

app = Flask(__name__)


@app.route("/bill")
def bill():
    os.system("bill " + clean(request.args["order"]))  # finds: command-injection
    return "ok"
