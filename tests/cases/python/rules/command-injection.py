import asyncio
import html
import os
import re
import shlex
import subprocess

from flask import Flask, abort, request

app = Flask(__name__)


@app.route("/ping")
def ping():
    host = request.args["host"]
    os.system("echo " + host)  # finds: command-injection
    os.system("echo " + shlex.quote(host))  # safe: command-injection
    os.system("echo " + html.escape(host))  # finds: command-injection
    os.system("echo " + host.replace(";", ""))  # finds: command-injection
    return "ok"


@app.route("/pause")
def pause():
    seconds = request.args["seconds"]
    subprocess.run(f"sleep {seconds}", shell=True)  # finds: command-injection
    subprocess.check_output(["sh", "-c", f"sleep {seconds}"])  # finds: command-injection
    if seconds.isdigit():
        subprocess.check_output(["sh", "-c", f"sleep {seconds}"])  # safe: command-injection
    subprocess.run(f"sleep {float(seconds)}", shell=True)  # safe: command-injection
    return "ok"


@app.route("/tool")
def tool():
    program = request.args["program"]
    subprocess.Popen([program, "--version"])  # finds: command-injection
    if program in ("git", "hg"):
        subprocess.Popen([program, "--version"])  # safe: command-injection
    return "ok"


@app.route("/service")
def service():
    name, action = request.args["name"], request.args["action"]
    if not re.fullmatch(r"[a-z]+", name):
        abort(400)
    os.popen(f"service {name} status")  # safe: command-injection
    os.popen(f"service {name} {action}")  # finds: command-injection
    return "ok"


@app.route("/usage")
async def usage():
    folder = request.args["folder"]
    await asyncio.create_subprocess_shell(f"du -s -- {folder}")  # finds: command-injection
    await asyncio.create_subprocess_exec("du", "-s", "--", folder)  # safe: command-injection
    return "ok"
