import re
import subprocess

from flask import Flask, abort, request

app = Flask(__name__)


@app.post("/clone")
def clone():
    remote = request.form["remote"]
    subprocess.run(["git", "ls-remote", remote])  # finds: argument-injection
    subprocess.run(["git", "ls-remote", "--", remote])  # safe: argument-injection
    return "ok"


@app.post("/history")
def history():
    revision = request.form["revision"]
    subprocess.check_output(["git", "log", revision])  # finds: argument-injection
    subprocess.check_output(["git", "log", f"--author={revision}"])  # safe: argument-injection
    if re.fullmatch(r"[0-9a-f]{40}", revision):
        subprocess.check_output(["git", "log", revision])  # safe: argument-injection
    return "ok"


@app.post("/archive")
def archive():
    member = request.form["member"]
    subprocess.call(["tar", "-cf", "out.tar", member])  # finds: argument-injection
    if member.startswith("-"):
        abort(400)
    subprocess.call(["tar", "-cf", "out.tar", member])  # safe: argument-injection
    return "ok"
