import os
import subprocess

from flask import Flask, request

app = Flask(__name__)
CLEAN = "make clean"


def shell(command):
    subprocess.run(command, shell=True)  # safe: command-injection


@app.route("/constant")
def constant():
    os.system("uptime")  # safe: command-injection
    subprocess.run(CLEAN + " all", shell=True)  # safe: command-injection
    subprocess.run("wc -l", shell=True, input=request.args["text"], text=True)  # safe: command-injection
    shell("make docs")
    return "ok"


@app.route("/listed")
def listed():
    text = request.args["text"]
    subprocess.run(["echo", text])  # safe: command-injection
    subprocess.check_call(("printf", "%s", text), shell=False)  # safe: command-injection
    command = ["grep", "-F", "--"]
    command.append(text)
    subprocess.Popen(command)  # safe: command-injection
    subprocess.Popen(" ".join(command), shell=True)  # finds: command-injection
    return "ok"
