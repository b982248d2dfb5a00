import random
import secrets
import string
import time
import uuid

from flask import Flask, session

app = Flask(__name__)


def reset_token():
    return "".join(random.choice(string.ascii_letters) for _ in range(32))  # finds: predictable-value


def invitation_token():
    return "".join(secrets.choice(string.ascii_letters) for _ in range(32))  # safe: predictable-value


@app.post("/send-code")
def send_code():
    session["otp"] = random.randint(100000, 999999)  # finds: predictable-value
    session["otp"] = random.SystemRandom().randint(100000, 999999)  # safe: predictable-value
    return "ok"


def open_session():
    session_id = str(random.getrandbits(128))  # finds: predictable-value
    return session_id


def open_uuid_session():
    session_id = str(uuid.uuid4())  # safe: predictable-value
    return session_id


def back_off(attempt):
    time.sleep(2**attempt + random.random())  # safe: predictable-value
