rule: template-injection
title: Template injection
cwe: 1336
severity: critical
sources: [remote]
reaches: a template's source
metacharacters: "{}%$<#"

what: Input becomes part of a template's source.
why: >-
  Template expressions reach the objects of the process, and through them its secrets and the operating
  system. HTML escaping leaves the braces intact.
advice: Keep the template constant and pass the input as a variable.

bad: |
  from flask import Flask, render_template_string, request

  app = Flask(__name__)


  @app.get("/hello")
  def hello():
      name = request.args["name"]
      return render_template_string("<p>Hello " + name + "</p>")

better: |
  from flask import Flask, render_template_string, request

  app = Flask(__name__)


  @app.get("/hello")
  def hello():
      name = request.args["name"]
      return render_template_string("<p>Hello {{ name }}</p>", name=name)
