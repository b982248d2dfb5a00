rule: secret-in-response
title: Secret in a response
cwe: 200
severity: medium
sources: [password, secret]
sinks: [xss, response]
reaches: a response
any_value: true

what: A password or one of the server's keys is sent to the client, by itself or in a whole record.
why: The caller, and any cache on the way, can keep it. With a signing key they can forge any session.
advice: Build the response from named fields that are meant to be public.

bad: |
  import os

  from flask import Flask, jsonify

  app = Flask(__name__)


  @app.get("/about")
  def about():
      return jsonify(version="2.1", key=os.environ["SECRET_KEY"])

better: |
  from flask import Flask, jsonify

  app = Flask(__name__)


  @app.get("/about")
  def about():
      return jsonify(version="2.1")
