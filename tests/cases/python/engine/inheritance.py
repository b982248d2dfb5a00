import os
import shlex

from flask import Flask, request

app = Flask(__name__)


class Plain:
    def __init__(self, text):
        self.text = text

    def argument(self):
        return self.text

    def command(self):
        return "echo " + self.argument()


class Loud(Plain):
    def __init__(self, text):
        super().__init__(text.upper())


class Quoting:
    def argument(self):
        return shlex.quote(super().argument())


class Quoted(Quoting, Plain):
    pass


class Unquoted(Plain, Quoting):
    pass


class Silent(Plain):
    def command(self):
        return "true"


@app.route("/subclasses")
def subclasses():
    text = request.args["text"]
    os.system(Loud(text).command())  # finds: command-injection
    os.system(Quoted(text).command())  # safe: command-injection
    os.system(Unquoted(text).command())  # finds: command-injection
    os.system(Silent(text).command())  # safe: command-injection
    return "ok"
