import os

from flask import Flask, jsonify

app = Flask(__name__)


@app.route("/status")
def status():
    return jsonify(key=app.config["SECRET_KEY"])  # finds: secret-in-response


@app.route("/version")
def version():
    return jsonify(version=app.config["VERSION"])  # safe: secret-in-response


@app.route("/database")
def database():
    return {"database": os.environ["DB_PASSWORD"]}  # finds: secret-in-response


@app.route("/database-name")
def database_name():
    return {"database": os.environ["DB_NAME"]}  # safe: secret-in-response


@app.route("/environment")
def environment():
    return jsonify(dict(os.environ))  # finds: secret-in-response
