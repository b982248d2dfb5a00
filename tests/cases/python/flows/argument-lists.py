import platform
import subprocess

from flask import Flask, request

app = Flask(__name__)


@app.route("/per-platform")
def per_platform():
    command = []
    if platform.system() == "Windows":
        command.append("cmd.exe")
        command.append("/c")
    else:
        command.append("sh")
        command.append("-c")
    command.append("echo " + request.args["text"])
    subprocess.run(command)  # finds: command-injection
    return "ok"


@app.route("/optional-shell-flag")
def optional_shell_flag():
    command = ["bash"]
    if "trace" in request.args:
        command.append("-x")
    command += ["-c", "echo " + request.args["text"]]
    subprocess.run(command)  # finds: command-injection
    return "ok"


@app.route("/optional-flag")
def optional_flag():
    command = ["ls"]
    if "long" in request.args:
        command.append("-l")
    command += ["--", request.args["folder"]]
    subprocess.run(command)  # safe: argument-injection
    return "ok"


@app.route("/shell-elsewhere")
def shell_elsewhere():
    script = "echo " + request.args["text"]
    subprocess.run(args=["sh", "-c", script])  # finds: command-injection
    subprocess.run(["sudo", "sh", "-c", script])  # finds: command-injection
    subprocess.run(["ssh", "backup", script])  # finds: command-injection
    return "ok"


@app.route("/parameter-of-a-fixed-script")
def parameter_of_a_fixed_script():
    subprocess.run(["sh", "-c", 'echo "$1"', "sh", request.args["text"]])  # safe: command-injection
    return "ok"
