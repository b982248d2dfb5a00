rule: secret-in-log
title: Secret in a log
cwe: 532
severity: medium
sources: [password, secret]
sinks: [log]
reaches: a log
any_value: true

what: A password, key or token is written to a log.
why: Logs are kept for long, copied to other systems and read by people who should not hold the secret.
advice: Log who did what, and leave the secret out.

bad: |
  import logging

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/join")
  def join():
      name, password = request.form["name"], request.form["password"]
      logging.info("%s joined with password %s", name, password)
      return jsonify(strong=len(password) >= 15)

better: |
  import logging

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/join")
  def join():
      name, password = request.form["name"], request.form["password"]
      logging.info("%s joined", name)
      return jsonify(strong=len(password) >= 15)
