import hashlib
import random
import time
from datetime import datetime

from flask import Flask, request

app = Flask(__name__)


def reset_token(email):
    return hashlib.sha256(f"{email}{time.time()}".encode()).hexdigest()  # finds: predictable-value


def open_session(name):
    session_id = f"{name}-{int(datetime.now().timestamp())}"  # finds: predictable-value
    return session_id


def token_lifetime():
    token_expiry = time.time() + 600  # safe: predictable-value
    return token_expiry


def make_token(sign, name):
    token = sign({"sub": name, "exp": time.time() + 600})  # safe: predictable-value
    return token


def signed_token(secret_key, name):
    token = hashlib.sha256(f"{secret_key}{name}{time.time()}".encode()).hexdigest()  # safe: predictable-value
    return token


def export_name(name):
    filename = f"{name}-{time.time()}.csv"  # safe: predictable-value
    return filename


def one_time_code():
    random.seed(int(time.time()))
    return random.randint(1000, 9999)  # finds: predictable-value


@app.post("/forgot")
def forgot():
    name = request.form["name"]
    deliver(reset_token(name), open_session(name), token_lifetime(), export_name(name))
    deliver(make_token(app.signer, name), signed_token(app.secret_key, name))
    return "sent"
