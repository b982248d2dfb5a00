import os
import secrets

import jwt
import psycopg2
from flask import Flask, abort, request

app = Flask(__name__)
app.secret_key = "k3Jq9vTz0pLw7XbN"  # finds: hardcoded-credential
app.secret_key = os.environ["SECRET_KEY"]  # safe: hardcoded-credential
app.config["SECRET_KEY"] = "r8Hd2mQy5sVc1ZaE"  # finds: hardcoded-credential
app.config["SECRET_KEY"] = secrets.token_hex(32)  # safe: hardcoded-credential
SMTP_PASSWORD = "Tr4ck-w1nter-92"  # finds: hardcoded-credential
PASSWORD_FIELD = "password"  # safe: hardcoded-credential
PASSWORD_PROMPT = "Enter your password"  # safe: hardcoded-credential
TOKEN_URL = "https://id.example.com/token"  # safe: hardcoded-credential
api_token = ""  # safe: hardcoded-credential


def connect():
    psycopg2.connect(host="db", user="shop", password="h7Gk2-plum-Qx")  # finds: hardcoded-credential
    psycopg2.connect(host="db", user="shop", password=os.getenv("DB_PASSWORD"))  # safe: hardcoded-credential


def sign(claims):
    jwt.encode(claims, "w5Yt8nBf3uKs6DgR", algorithm="HS256")  # finds: hardcoded-credential
    jwt.encode(claims, os.environ["JWT_KEY"], algorithm="HS256")  # safe: hardcoded-credential


@app.post("/unlock")
def unlock():
    if request.form["password"] == "0pen-s3same-41":  # finds: hardcoded-credential
        return "open"
    if request.form["password"] == "":  # safe: hardcoded-credential
        return "empty"
    abort(403)
