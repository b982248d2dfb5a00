import hashlib
import os
import random

GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
BIRDS = ["wren", "heron", "swift"]


def answer(challenge):
    return hashlib.sha1(challenge + GUID).digest()  # safe: weak-hash


def sign(challenge):
    return hashlib.sha1(challenge + b"club").digest()  # finds: weak-hash


def some_bird():
    return BIRDS[random.randint(0, len(BIRDS) - 1)]  # safe: predictable-value


def some_digits():
    return str(random.randint(0, 999999))  # finds: predictable-value


class PasswordLogin:
    def guest(self):
        return {"shown": some_bird()}

    def invite(self):
        return {"password": some_digits()}


def save(path, text):
    if os.access(path, os.W_OK):
        open(path, "r+").write(text)  # safe: check-then-use
    else:
        open(path, "w").write(text)


def save_if_permitted(path, text):
    if os.access(path, os.W_OK):
        open(path, "r+").write(text)  # finds: check-then-use
