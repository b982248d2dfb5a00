import configparser
import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/options")
def options():
    config = configparser.ConfigParser()
    config.add_section("build")
    config.set("build", "before", "true")
    config.set("build", "after", request.args["text"])
    os.system(config.get("build", "before"))  # safe: command-injection
    os.system(config.get("build", "after"))  # finds: command-injection
    os.system(config["build"]["after"])  # finds: command-injection
    return "ok"


@app.route("/sections")
def sections():
    config = configparser.ConfigParser()
    config["mine"] = {"run": "true"}
    config["theirs"] = {"run": request.args["text"]}
    os.system(config["mine"]["run"])  # safe: command-injection
    os.system(config["theirs"]["run"])  # finds: command-injection
    return "ok"
