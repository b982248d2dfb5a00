import os
import sys

from flask import Flask, request

app = Flask(__name__)


def convert(name):
    os.system("convert " + name)  # safe: command-injection


@app.route("/remote")
def remote():
    os.system(request.args["text"])  # finds: command-injection
    return "ok"


if __name__ == "__main__":
    os.system(sys.argv[1])  # safe: command-injection
    os.system(os.environ["EDITOR"])  # safe: command-injection
    os.system(input())  # safe: command-injection
    os.system(open("job.txt").read())  # safe: command-injection
