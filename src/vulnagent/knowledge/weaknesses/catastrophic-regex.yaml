rule: catastrophic-regex
title: Catastrophic backtracking
cwe: 1333
severity: medium
agent: semantic
sources: [remote]
reaches: a pattern that can take exponential time
any_value: true

what: >-
  Input is matched against a pattern in which a repeated group can match the same text in more than one way.
why: >-
  On a near miss the matcher tries every way, and each added character can double the time. Some tens of
  characters hold a worker for minutes.
advice: >-
  Rewrite the pattern so that each character can match in one way only, or make the inner repeat possessive.

bad: |
  import re

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/title")
  def title():
      match = re.fullmatch(r"(\w+\s?)*", request.form["title"])
      return jsonify(valid=match is not None)

better: |
  import re

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/title")
  def title():
      match = re.fullmatch(r"(\w+\s)*\w*", request.form["title"])
      return jsonify(valid=match is not None)
