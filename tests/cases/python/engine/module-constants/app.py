import os

import flags
from flags import ALLOW_SHELL, PROGRAMS
from flask import Flask, request

app = Flask(__name__)
maintenance = False
FROM_ENVIRONMENT = os.getenv("ALLOW_SHELL") == "1"


@app.post("/start-maintenance")
def start_maintenance():
    global maintenance
    maintenance = True
    return "ok"


@app.route("/run")
def run():
    text = request.args["text"]
    if ALLOW_SHELL:
        os.system(text)  # safe: command-injection
    if flags.LEVEL > 5:
        os.system(text)  # safe: command-injection
    if flags.LEVEL > 2:
        os.system(text)  # finds: command-injection
    if text in PROGRAMS:
        os.system(text)  # safe: command-injection
    if maintenance:
        os.system(text)  # finds: command-injection
    if FROM_ENVIRONMENT:
        os.system(text)  # finds: command-injection
    return "ok"
