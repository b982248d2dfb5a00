rule: regex-injection
title: Regular expression injection
cwe: 1333
severity: medium
sources: [remote]
reaches: a regular expression
metacharacters: "*+?{(|"

what: Input becomes part of a regular expression.
why: The caller can supply a pattern that takes hours to fail, and so hold a worker with one request.
advice: Pass the input through `re.escape`, or use a plain substring test.

bad: |
  import re

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.get("/find")
  def find():
      word = request.args["word"]
      return jsonify(found=bool(re.search(word, "The complete list of our books")))

better: |
  import re

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.get("/find")
  def find():
      word = re.escape(request.args["word"])
      return jsonify(found=bool(re.search(word, "The complete list of our books")))
