from urllib.parse import urlparse
from urllib.request import urlopen

import httpx
import requests
from flask import Flask, request

app = Flask(__name__)
HOSTS = {"feeds.example.com", "news.example.com"}


@app.route("/preview")
def preview():
    url = request.args["url"]
    requests.get(url)  # finds: ssrf
    requests.get("https://preview.example.com/", params={"url": url})  # safe: ssrf
    return "ok"


@app.route("/feed")
def feed():
    url = request.args["url"]
    if urlparse(url).scheme == "https":
        urlopen(url)  # finds: ssrf
    if urlparse(url).hostname in HOSTS:
        urlopen(url)  # safe: ssrf
    return "ok"


@app.route("/partner")
def partner():
    url = request.args["url"]
    if "example.com" in url:
        httpx.get(url)  # finds: ssrf
    if url.startswith("https://api.example.com"):
        httpx.get(url)  # finds: ssrf
    if url.startswith("https://api.example.com/"):
        httpx.get(url)  # safe: ssrf
    return "ok"


@app.post("/notify")
def notify():
    client = requests.Session()
    client.post(request.form["hook"], json={"state": "done"})  # finds: ssrf
    client.post("https://hooks.example.com/", json={"state": request.form["hook"]})  # safe: ssrf
    return "ok"
