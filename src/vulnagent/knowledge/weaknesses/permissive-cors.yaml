rule: permissive-cors
title: Permissive cross-origin policy
cwe: 942
severity: medium

what: Any origin is allowed to read the application's responses.
why: If credentials are allowed too, any site that a user visits can read their data. Without them the severity is low.
advice: List the origins that need access.

bad: |
  from flask import Flask
  from flask_cors import CORS

  app = Flask(__name__)
  CORS(app, origins="*", supports_credentials=True)

better: |
  from flask import Flask
  from flask_cors import CORS

  app = Flask(__name__)
  CORS(app, origins=["https://shop.example.com"], supports_credentials=True)
reaches: the origin that may read the response
sources: [remote]
