rule: xss
title: Cross-site scripting
cwe: 79
severity: medium
sources: [remote, stored]
reaches: an HTML page
metacharacters: "<>\"'(`"
safe_without: [["<", "\""], ["<", ">"]]

what: Input, or stored text, is written into a page without escaping that fits its place.
why: Markup in the value runs as script in the reader's browser, with the reader's session.
advice: Render through a template with escaping on, quote every attribute, and use `tojson` inside scripts.

bad: |
  from flask import Flask, request

  app = Flask(__name__)


  @app.get("/hello")
  def hello():
      name = request.args["name"]
      return f"<p>Hello {name}</p>"

better: |
  from flask import Flask, request
  from markupsafe import escape

  app = Flask(__name__)


  @app.get("/hello")
  def hello():
      name = request.args["name"]
      return f"<p>Hello {escape(name)}</p>"
