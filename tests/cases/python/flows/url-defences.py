from urllib.parse import urljoin, urlparse, urlunparse

import requests
from flask import Flask, redirect, request

app = Flask(__name__)
DOMAINS = ("shop.example", "pay.example")


def stays_on_site(target):
    here, there = urlparse(request.host_url), urlparse(target)
    return there.scheme in ("http", "https") and there.netloc == here.netloc


@app.route("/same-host")
def same_host():
    target = urljoin(request.host_url, request.args["next"])
    return redirect(target if stays_on_site(target) else "/")  # safe: open-redirect


@app.route("/location-in-a-tuple")
def location_in_a_tuple():
    return "", 302, {"Location": request.args["next"]}  # finds: open-redirect


@app.route("/host-with-a-default")
def host_with_a_default():
    url = request.args["url"]
    if (urlparse(url).hostname or "").lower() in DOMAINS:
        requests.get(url)  # safe: ssrf
    return "ok"


@app.route("/domain-or-subdomain")
def domain_or_subdomain():
    url = request.args["url"]
    host = urlparse(url).hostname
    if any(host == domain or host.endswith("." + domain) for domain in DOMAINS):
        requests.get(url)  # safe: ssrf
    if host.endswith("shop.example"):
        requests.get(url)  # finds: ssrf
    return "ok"


@app.route("/assembled")
def assembled():
    part = request.args["part"]
    requests.get(urlunparse(("https", "shop.example", part, "", "", "")))  # safe: ssrf
    requests.get(urlunparse(("https", part, "/", "", "", "")))  # finds: ssrf
    return "ok"
