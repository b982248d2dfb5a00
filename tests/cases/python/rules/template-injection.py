import html
import string

import jinja2
from flask import Flask, render_template_string, request
from mako.template import Template

app = Flask(__name__)


@app.route("/greeting")
def greeting():
    name = request.args["name"]
    render_template_string(f"<p>Hello {name}</p>")  # finds: template-injection
    render_template_string("<p>Hello {{ name }}</p>", name=name)  # safe: template-injection
    render_template_string("<p>Hello %s</p>" % html.escape(name))  # finds: template-injection
    return "ok"


@app.post("/letter")
def letter():
    body = request.form["body"]
    environment = jinja2.Environment(autoescape=True)
    environment.from_string(body).render()  # finds: template-injection
    environment.from_string("{{ body }}").render(body=body)  # safe: template-injection
    return "ok"


@app.post("/label")
def label():
    Template("Dear " + request.form["name"]).render()  # finds: template-injection
    Template("Dear ${name}").render(name=request.form["name"])  # safe: template-injection
    string.Template(request.form["name"]).safe_substitute(shop="Corner")  # safe: template-injection
    return "ok"
