import functools
import os
import shlex
from functools import wraps

from flask import Flask

app = Flask(__name__)


def timed(function):
    @wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


def quoted(function):
    def wrapper(text):
        return function(shlex.quote(text))

    return wrapper


@timed
def say(text):
    os.system("say " + text)  # finds: command-injection


@quoted
def whisper(text):
    os.system("say " + text)  # safe: command-injection


@functools.lru_cache(maxsize=8)
def lowered(text):
    return text.lower()


@timed
def greeting(text):
    return "say hello"


@app.route("/speak/<text>")
@timed
def speak(text):
    say(text)
    whisper(text)
    os.system(lowered(text))  # finds: command-injection
    os.system(greeting(text))  # safe: command-injection
    return "ok"
