import base64
import hashlib
import html
import json
import os
from urllib.parse import quote, unquote

from flask import Flask, abort, request

app = Flask(__name__)


@app.route("/round-trips")
def round_trips():
    text = request.args["text"]
    os.system(text.encode("utf-8").decode("utf-8"))  # finds: command-injection
    os.system(base64.b64decode(base64.b64encode(text.encode())).decode())  # finds: command-injection
    os.system(bytes.fromhex(text.encode().hex()).decode())  # finds: command-injection
    os.system("echo " + text.encode().hex())  # safe: command-injection
    os.system("echo " + hashlib.sha256(text.encode()).hexdigest())  # safe: command-injection
    os.system(json.loads(json.dumps({"run": text}))["run"])  # finds: command-injection
    os.system(unquote(quote(text)))  # finds: command-injection
    return "ok"


@app.route("/escaped")
def escaped():
    return "<p>" + html.escape(html.unescape(request.args["text"]))  # safe: xss


@app.route("/unescaped")
def unescaped():
    return "<p>" + html.unescape(html.escape(request.args["text"]))  # finds: xss


@app.route("/decoded-after-the-check")
def decoded_after_the_check():
    name = request.args["name"]
    if ".." in name:
        abort(400)
    open("/srv/files/" + name)  # safe: path-traversal
    open("/srv/files/" + unquote(name))  # finds: path-traversal
    return "ok"
