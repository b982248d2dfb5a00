import os

import flask
from flask import Flask, g, request

app = Flask(__name__)


@app.post("/parts")
def parts():
    os.system(request.values.get("a"))  # finds: command-injection
    os.system(request.headers.get("X-Tool"))  # finds: command-injection
    os.system(request.cookies.get("tool"))  # finds: command-injection
    os.system(request.get_json()["steps"][0])  # finds: command-injection
    os.system(request.get_data(as_text=True))  # finds: command-injection
    os.system(request.query_string.decode())  # finds: command-injection
    os.system(request.files["file"].filename)  # finds: command-injection
    os.system(flask.request.form.to_dict()["a"])  # finds: command-injection
    os.system(f"sleep {request.args.get('seconds', type=int)}")  # safe: command-injection
    os.system(f"echo {request.content_length}")  # safe: command-injection
    for key in request.form:
        os.system(key)  # finds: command-injection
    return "ok"


@app.before_request
def remember_tenant():
    g.tenant = request.headers["X-Tenant"]
    g.region = "north"


@app.route("/tenant")
def tenant():
    os.system("echo " + g.tenant)  # finds: command-injection
    os.system("echo " + g.region)  # safe: command-injection
    return "ok"
