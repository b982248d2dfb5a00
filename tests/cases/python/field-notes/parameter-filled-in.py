import os
from functools import wraps

from fastapi import FastAPI
from flask import Flask, request

app = Flask(__name__)
api = FastAPI()


def with_user(view):
    @wraps(view)
    def wrapper():
        return view(request.args["user"], "staff")

    return wrapper


def with_field(field):
    def decorate(view):
        @wraps(view)
        def wrapper(**kwargs):
            kwargs["value"] = request.form[field]
            return view(**kwargs)

        return wrapper

    return decorate


@app.route("/positional")
@with_user
def positional(user, group):
    os.system("id " + user)  # finds: command-injection
    os.system("id " + group)  # safe: command-injection
    return "ok"


@app.post("/keyword")
@with_field("host")
def keyword(value):
    os.system("ping " + value)  # finds: command-injection
    return "ok"


@app.route("/users/<name>")
def from_path(name):
    os.system("id " + name)  # finds: command-injection
    return "ok"


@api.get("/groups")
def from_query(name: str):
    os.system("id " + name)  # finds: command-injection


def not_a_handler(name):
    os.system("id " + name)  # safe: command-injection
