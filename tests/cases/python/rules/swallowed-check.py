import logging
import os

import jwt
from flask import Flask, abort, request

app = Flask(__name__)
KEY = os.environ["JWT_KEY"]


@app.post("/deploy")
def deploy():
    try:
        jwt.decode(request.headers["Authorization"], KEY, algorithms=["HS256"])  # finds: swallowed-check
    except Exception:
        pass
    os.system("make deploy")
    return "ok"


@app.post("/deploy-checked")
def deploy_checked():
    try:
        jwt.decode(request.headers["Authorization"], KEY, algorithms=["HS256"])  # safe: swallowed-check
    except Exception:
        abort(401)
    os.system("make deploy")
    return "ok"


@app.post("/restart")
def restart():
    try:
        jwt.decode(request.headers["Authorization"], KEY, algorithms=["HS256"])  # finds: swallowed-check
    except jwt.InvalidTokenError:
        logging.warning("rejected")
    os.system("make restart")
    return "ok"


@app.post("/restart-checked")
def restart_checked():
    try:
        jwt.decode(request.headers["Authorization"], KEY, algorithms=["HS256"])  # safe: swallowed-check
        os.system("make restart")
    except jwt.InvalidTokenError:
        logging.warning("rejected")
    return "ok"
