rule: code-injection
title: Code injection
cwe: 94
severity: critical
sources: [remote]
reaches: code that is evaluated
metacharacters: "()[]'\"\\=;@ \t\n"

what: Input is evaluated as code, or names a module to load.
why: The caller can run anything that the process can. Hiding the built-in names does not contain it.
advice: Parse the input as data, with `json.loads` or `ast.literal_eval`, or look it up in a fixed table.

bad: |
  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/total")
  def total():
      prices = eval(request.form["prices"])
      return jsonify(total=sum(prices))

better: |
  import json

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/total")
  def total():
      prices = json.loads(request.form["prices"])
      return jsonify(total=sum(prices))
safe_without: [["'"], ["'", "^unquoted"]]
