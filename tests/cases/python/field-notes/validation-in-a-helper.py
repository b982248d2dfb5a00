import logging
import os
import re

from flask import Flask, request

app = Flask(__name__)
NAME = re.compile(r"^[a-z0-9_]+\Z")


def is_name(text):
    return NAME.match(text) is not None


def is_short(text):
    return len(text) < 20


def require_name(text):
    if not is_name(text):
        raise ValueError("bad name")


def warn_about_name(text):
    if not is_name(text):
        logging.warning("bad name")


def name_or_default(text):
    return text if text.isalnum() else "guest"


class Policy:
    GROUPS = frozenset({"staff", "guests"})

    def allows(self, group):
        return group in self.GROUPS


@app.route("/predicate")
def predicate():
    name = request.args["name"]
    if is_short(name):
        os.system("id " + name)  # finds: command-injection
    if is_name(name):
        os.system("id " + name)  # safe: command-injection
    else:
        os.system("id " + name)  # finds: command-injection
    return "ok"


@app.route("/raising")
def raising():
    name = request.args["name"]
    warn_about_name(name)
    os.system("id " + name)  # finds: command-injection
    require_name(name)
    os.system("id " + name)  # safe: command-injection
    return "ok"


@app.route("/ignored")
def ignored():
    name = request.args["name"]
    is_name(name)
    os.system("id " + name)  # finds: command-injection
    os.system("id " + name_or_default(name))  # safe: command-injection
    return "ok"


@app.route("/method")
def method():
    group = request.args["group"]
    if Policy().allows(group):
        os.system("getent group " + group)  # safe: command-injection
    return "ok"
