rule: ssrf
title: Server-side request forgery
cwe: 918
severity: high
sources: [remote]
reaches: the address of an outgoing request
metacharacters: "./:@\\"

what: Input decides the host that the server sends a request to.
why: The caller can reach internal services that trust the server's address, and often read their replies.
advice: Fix the scheme and host in the code, or check the parsed host against a list of allowed ones.

bad: |
  import requests
  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.get("/status")
  def status():
      service = request.args["service"]
      reply = requests.get(f"https://{service}/health", timeout=5)
      return jsonify(up=reply.ok)

better: |
  import requests
  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.get("/status")
  def status():
      service = request.args["service"]
      reply = requests.get(f"https://status.example.com/{service}/health", timeout=5)
      return jsonify(up=reply.ok)
