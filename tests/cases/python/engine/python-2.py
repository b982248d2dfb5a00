import os
import sys

from flask import Flask, request

app = Flask(__name__)


@app.route("/run")
def run():
    text = request.args["text"]
    print "running a command"
    print >>sys.stderr, "status", os.system(text)  # finds: command-injection
    print os.system("true")  # safe: command-injection
    try:
        exec text  # finds: code-injection
    except OSError, error:
        os.system(u"logger " + text)  # finds: command-injection
    return "ok"
