rule: unsafe-deserialization
title: Unsafe deserialisation
cwe: 502
severity: critical
sources: [remote]
reaches: a loader that builds arbitrary objects

what: Input is loaded in a format that can build arbitrary objects, such as pickle or unrestricted YAML.
why: Building an object calls a function that the data names, so loading the data runs the sender's code.
advice: Use a format that holds only data, such as JSON, or `yaml.safe_load`.

bad: |
  import pickle

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/basket")
  def basket():
      items = pickle.loads(request.data)
      return jsonify(count=len(items))

better: |
  import json

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/basket")
  def basket():
      items = json.loads(request.data)
      return jsonify(count=len(items))
