import logging
import sqlite3
import traceback

from flask import Flask, jsonify

app = Flask(__name__)


def rebuild():
    sqlite3.connect("shop.db").execute("REINDEX")


@app.post("/traced")
def traced():
    try:
        rebuild()
    except Exception:
        return traceback.format_exc(), 500  # finds: error-exposure
    return "ok"


@app.post("/logged")
def logged():
    try:
        rebuild()
    except Exception:
        logging.error(traceback.format_exc())
        return "failed", 500  # safe: error-exposure
    return "ok"


@app.post("/explained")
def explained():
    try:
        rebuild()
    except Exception as error:
        return jsonify(error=str(error)), 500  # finds: error-exposure
    return "ok"


@app.errorhandler(500)
def crashed(error):
    return jsonify(trace=traceback.format_exc()), 500  # finds: error-exposure
