import os

from flask import Flask

app = Flask(__name__)
app.config["DEBUG"] = True  # finds: debug-mode
app.config["DEBUG"] = False  # safe: debug-mode


def serve():
    app.run(debug=True)  # finds: debug-mode


def serve_quietly():
    app.run(debug=False)  # safe: debug-mode


def serve_as_told():
    app.run(debug=os.getenv("DEBUG") == "1")  # safe: debug-mode
