import os

import jwt
from flask import Flask, request
from jose import jwt as jose_jwt

app = Flask(__name__)
KEY = os.environ["JWT_KEY"]


@app.route("/profile")
def profile():
    token = request.headers["Authorization"]
    jwt.decode(token, options={"verify_signature": False})  # finds: jwt-check-off
    jwt.decode(token, KEY, algorithms=["HS256"], options={"verify_signature": True})  # safe: jwt-check-off
    jwt.decode(token, KEY, verify=False)  # finds: jwt-check-off
    jwt.decode(token, KEY, algorithms=["HS256", "none"])  # finds: jwt-check-off
    jwt.decode(token, KEY, algorithms=["HS256"])  # safe: jwt-check-off
    return "ok"


@app.route("/account")
def account():
    token = request.headers["Authorization"]
    options = {"verify_signature": False}
    jose_jwt.decode(token, KEY, options=options)  # finds: jwt-check-off
    jose_jwt.decode(token, KEY, algorithms=["HS256"])  # safe: jwt-check-off
    return "ok"
