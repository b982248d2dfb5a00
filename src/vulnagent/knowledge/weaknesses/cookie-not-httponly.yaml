rule: cookie-not-httponly
title: Cookie without the HttpOnly flag
cwe: 1004
severity: low

what: A cookie is set without the HttpOnly flag.
why: Any script on the page can read it, so one cross-site scripting flaw is enough to steal a session.
advice: Set the cookie with `httponly=True`.

bad: |
  import secrets

  from flask import Flask, make_response

  app = Flask(__name__)


  @app.post("/visit")
  def visit():
      response = make_response("Welcome")
      response.set_cookie("session_id", secrets.token_hex(), secure=True)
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
