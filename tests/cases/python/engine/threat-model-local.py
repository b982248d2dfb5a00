# threat-model: local
import argparse
import os
import shlex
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
    os.system(sys.argv[1])  # finds: command-injection
    os.system(os.environ["EDITOR"])  # finds: command-injection
    os.system(input())  # finds: command-injection
    os.system(sys.stdin.readline())  # finds: command-injection
    os.system(open("job.txt").read())  # finds: command-injection
    parser = argparse.ArgumentParser()
    parser.add_argument("name")
    os.system("id " + parser.parse_args().name)  # finds: command-injection
    os.system("id " + shlex.quote(parser.parse_args().name))  # safe: command-injection
