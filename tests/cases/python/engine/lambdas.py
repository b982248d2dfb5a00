import os

from flask import Flask, request

app = Flask(__name__)
trim = lambda text: text.strip()
ignore = lambda text: "true"
launch = lambda text: os.system(text)  # finds: command-injection


@app.route("/lambdas")
def lambdas():
    text = request.args["text"]
    os.system(trim(text))  # finds: command-injection
    os.system(ignore(text))  # safe: command-injection
    os.system((lambda: text)())  # finds: command-injection
    os.system((lambda value=text: value)())  # finds: command-injection
    os.system((lambda text: text)("true"))  # safe: command-injection
    launch(text)
    return "ok"
