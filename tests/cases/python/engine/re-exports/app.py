import tools
from flask import Flask, request
from tools import execute, tidy

app = Flask(__name__)


@app.route("/run")
def run():
    execute("echo " + tidy(request.args["text"]))  # finds: command-injection
    tools.execute("echo " + tools.quoted(request.args["text"]))  # safe: command-injection
    return "ok"
