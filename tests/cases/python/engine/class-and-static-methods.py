import os

from flask import Flask, request

app = Flask(__name__)


class Command:
    def __init__(self, line):
        self.line = line

    @classmethod
    def parse(cls, text):
        return cls(text.strip())

    @staticmethod
    def first(left, right):
        return left

    def show(self):
        return self.line


@app.route("/methods")
def methods():
    text = request.args["text"]
    os.system(Command.parse(text).line)  # finds: command-injection
    os.system(Command.parse("true").line)  # safe: command-injection
    os.system(Command.first(text, "true"))  # finds: command-injection
    os.system(Command("true").first("true", text))  # safe: command-injection
    os.system(Command.show(Command(text)))  # finds: command-injection
    bound = Command(text).show
    os.system(bound())  # finds: command-injection
    return "ok"
