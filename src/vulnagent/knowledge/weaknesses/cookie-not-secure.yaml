rule: cookie-not-secure
title: Cookie without the Secure flag
cwe: 614
severity: low

what: A cookie is set without the Secure flag.
why: The browser also sends it over plain HTTP, where anyone on the network can read it.
advice: Set the cookie with `secure=True`.

bad: |
  import secrets

  from flask import Flask, make_response

  app = Flask(__name__)


  @app.post("/visit")
  def visit():
      response = make_response("Welcome")
      response.set_cookie("session_id", secrets.token_hex(), httponly=True)
      return response

better: |
  import secrets

  from flask import Flask, make_response

  app = Flask(__name__)


  @app.post("/visit")
  def visit():
      response = make_response("Welcome")
      response.set_cookie("session_id", secrets.token_hex(), secure=True, httponly=True)
      return response
