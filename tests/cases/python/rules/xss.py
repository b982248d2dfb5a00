import shlex

import bleach
from flask import Flask, Response, jsonify, request
from markupsafe import Markup, escape

app = Flask(__name__)


@app.route("/hello")
def hello():
    return f"<p>Hello {request.args['name']}</p>"  # finds: xss


@app.route("/hello-escaped")
def hello_escaped():
    return f"<p>Hello {escape(request.args['name'])}</p>"  # safe: xss


@app.route("/hello-quoted")
def hello_quoted():
    return "<p>Hello " + shlex.quote(request.args["name"]) + "</p>"  # finds: xss


@app.route("/hello-cleaned")
def hello_cleaned():
    return "<p>Hello " + bleach.clean(request.args["name"]) + "</p>"  # safe: xss


@app.route("/hello-stripped")
def hello_stripped():
    return "<p>Hello " + request.args["name"].replace("<script>", "") + "</p>"  # finds: xss


@app.route("/echo-page")
def echo_page():
    return Response(request.args["text"], mimetype="text/html")  # finds: xss


@app.route("/echo-text")
def echo_text():
    return Response(request.args["text"], mimetype="text/plain")  # safe: xss


@app.route("/echo-json")
def echo_json():
    return jsonify(text=request.args["text"])  # safe: xss


@app.route("/echo-dict")
def echo_dict():
    return {"text": request.args["text"]}  # safe: xss


@app.route("/missing")
def missing():
    return "No page " + request.args["page"], 404  # finds: xss


@app.route("/missing-number")
def missing_number():
    return "No page %d" % int(request.args["page"]), 404  # safe: xss


@app.route("/bold")
def bold():
    return Markup("<b>%s</b>" % request.args["text"])  # finds: xss


@app.route("/bold-formatted")
def bold_formatted():
    return Markup("<b>{}</b>").format(request.args["text"])  # safe: xss
