from urllib.parse import urljoin
from urllib.request import urlopen

import httpx
import requests
from flask import Flask, request

app = Flask(__name__)
API = "https://api.example.com"


def call(endpoint):
    return requests.get(f"{API}/v1/{endpoint}")  # safe: ssrf


@app.route("/segment")
def segment():
    name = request.args["name"]
    requests.get(f"https://api.example.com/users/{name}")  # safe: ssrf
    requests.get(API + "/users/" + name)  # safe: ssrf
    httpx.get("%s/users/%s" % (API, name))  # safe: ssrf
    urlopen("{}/users?name={}".format(API, name))  # safe: ssrf
    requests.get("/".join([API, "users", name]))  # safe: ssrf
    call(name)
    return "ok"


@app.route("/host")
def host():
    name = request.args["name"]
    requests.get(API + name)  # finds: ssrf
    requests.get(f"https://{name}/users")  # finds: ssrf
    httpx.get("https://%s.example.com/users" % name)  # finds: ssrf
    return "ok"


@app.route("/joined")
def joined():
    name = request.args["name"]
    requests.get(urljoin(API + "/users/", name))  # finds: ssrf
    requests.get(urljoin(API, "/users/" + name))  # safe: ssrf
    return "ok"
