import os

from flask import Flask, request

app = Flask(__name__)
hook = "true"
cleanup = "true"
settings = {"editor": "vi", "pager": "less"}


@app.post("/configure")
def configure():
    global hook
    hook = request.form["hook"]
    cleanup = request.form["cleanup"]
    settings["editor"] = request.form["editor"]
    return {"length": len(cleanup)}


@app.post("/run")
def run():
    os.system(hook)  # finds: command-injection
    os.system(cleanup)  # safe: command-injection
    os.system(settings["editor"])  # finds: command-injection
    os.system(settings["pager"])  # safe: command-injection
    return "ok"
