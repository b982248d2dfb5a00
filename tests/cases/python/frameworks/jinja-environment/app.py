from flask import Flask, request
from jinja2 import Environment, FileSystemLoader

app = Flask(__name__)
escaping = Environment(loader=FileSystemLoader("templates"), autoescape=True)
plain = Environment(loader=FileSystemLoader("templates"), autoescape=False)  # finds: autoescape-off


@app.route("/escaped")
def escaped():
    return escaping.get_template("escaped.html").render(name=request.args["name"])


@app.route("/unescaped")
def unescaped():
    return plain.get_template("plain.html").render({"name": request.args["name"]})
