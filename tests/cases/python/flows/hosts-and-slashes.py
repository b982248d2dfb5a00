import ipaddress
import re
import socket
from urllib.parse import quote, urlparse

import httpx
import requests
from flask import Flask, abort, redirect, request

app = Flask(__name__)
HOSTS = {"api.example.com", "cdn.example.com"}


@app.get("/after-a-slash")
def after_a_slash():
    return redirect("/" + request.args["value"])  # finds: open-redirect


@app.get("/after-the-only-slash")
def after_the_only_slash():
    return redirect("/" + request.args["value"].lstrip("/\\"))  # safe: open-redirect


@app.get("/lookahead")
def lookahead():
    name = request.args["value"]
    if not re.match(r"/(?![/\\])", name):
        abort(400)
    return redirect(name)  # safe: open-redirect


@app.get("/path-after-host")
def path_after_host():
    path = request.args["value"]
    requests.get("{}://{}:{}{}".format("http", app.config["H"], app.config["P"], quote(path, safe=":/@")))  # finds: ssrf
    return ""


@app.get("/rooted-path-after-host")
def rooted_path_after_host():
    path = request.args["value"]
    if not path.startswith("/"):
        path = "/" + path
    requests.get("{}://{}:{}{}".format("http", app.config["H"], app.config["P"], quote(path, safe=":/@")))  # safe: ssrf
    return ""


def public(url):
    for *_, addr in socket.getaddrinfo(urlparse(url).hostname, None):
        if not ipaddress.ip_address(addr[0]).is_global:
            return False
    return True


@app.get("/every-address")
def every_address():
    url = request.args["value"]
    if not public(url):
        abort(400)
    requests.get(url, allow_redirects=False)  # safe: ssrf
    return ""


@app.get("/loopback-only")
def loopback_only():
    url = request.args["value"]
    if ipaddress.ip_address(socket.gethostbyname(urlparse(url).hostname)).is_loopback:
        abort(400)
    requests.get(url)  # finds: ssrf
    return ""


@app.get("/replaced-host")
def replaced_host():
    url = urlparse(request.args["value"])._replace(scheme="https", netloc="api.example.com")
    requests.get(url.geturl())  # safe: ssrf
    return ""


@app.get("/httpx-url")
def httpx_url():
    url = httpx.URL(request.args["value"])
    if url.host not in HOSTS:
        abort(400)
    httpx.get(url)  # safe: ssrf
    return ""


@app.get("/scheme-and-host")
def scheme_and_host():
    url = request.args["value"]
    path = urlparse(url)
    if (path.scheme, path.netloc) != ("https", "api.example.com"):
        abort(400)
    requests.get(url)  # safe: ssrf
    return ""


@app.get("/user-taken-for-host")
def user_taken_for_host():
    url = request.args["value"]
    if urlparse(url).netloc.split(":")[0] not in HOSTS:
        abort(400)
    requests.get(url)  # finds: ssrf
    return ""
