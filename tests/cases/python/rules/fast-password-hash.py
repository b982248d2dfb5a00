import hashlib
import os

from flask import Flask, request

app = Flask(__name__)


def hash_password(password):
    return hashlib.sha256(password.encode()).hexdigest()  # finds: fast-password-hash


def stretch_password(password, salt):
    return hashlib.pbkdf2_hmac("sha256", password.encode(), salt, 600_000)  # safe: fast-password-hash


def hash_document(document):
    return hashlib.sha256(document.encode()).hexdigest()  # safe: fast-password-hash


@app.post("/register")
def register():
    salt = os.urandom(16)
    chosen = request.form["password"].encode()
    hashlib.sha512(salt + chosen).digest()  # finds: fast-password-hash
    hashlib.new("sha384", chosen).digest()  # finds: fast-password-hash
    hashlib.scrypt(chosen, salt=salt, n=2**17, r=8, p=1)  # safe: fast-password-hash
    return "ok"
