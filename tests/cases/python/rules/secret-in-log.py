import logging
import os

from flask import Flask, request

app = Flask(__name__)
log = logging.getLogger(__name__)


@app.post("/login")
def login():
    name, password = request.form["name"], request.form["password"]
    log.info("login by %s with %s", name, password)  # finds: secret-in-log
    log.info("login by %s", name)  # safe: secret-in-log
    app.logger.warning(f"rejected {password}")  # finds: secret-in-log
    app.logger.warning("rejected a password")  # safe: secret-in-log
    log.debug("password given: %s", bool(password))  # safe: secret-in-log
    return "ok"


def start():
    logging.info("key is %s", os.environ["API_SECRET_KEY"])  # finds: secret-in-log
    logging.info("region is %s", os.environ["API_REGION"])  # safe: secret-in-log
