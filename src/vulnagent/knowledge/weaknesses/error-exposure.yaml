rule: error-exposure
title: Error details in a response
cwe: 209
severity: low
sources: [error]
sinks: [xss, response, template-injection]
reaches: a response
any_value: true

what: A stack trace or an exception's text is sent to the client.
why: It shows paths, queries and versions, and tells the caller how each probe failed.
advice: Log the details, and send a fixed message.

bad: |
  import traceback

  from flask import Flask, jsonify, send_file

  app = Flask(__name__)


  @app.get("/news")
  def news():
      try:
          return send_file("news.pdf")
      except OSError:
          return jsonify(error=traceback.format_exc()), 500

better: |
  import logging

  from flask import Flask, jsonify, send_file

  app = Flask(__name__)


  @app.get("/news")
  def news():
      try:
          return send_file("news.pdf")
      except OSError:
          logging.exception("The news could not be read")
          return jsonify(error="Try again later"), 500
