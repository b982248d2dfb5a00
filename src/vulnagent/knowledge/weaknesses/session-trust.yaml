rule: session-trust
title: Untrusted data in the session
cwe: 501
severity: low
sources: [remote]
reaches: the session

what: Input is stored in the session without being checked.
why: >-
  Other code takes what is in the session for the server's own word, and skips the checks that it gives to
  input.
advice: Check the value against what is allowed before you store it.

bad: |
  from flask import Flask, request, session

  app = Flask(__name__)


  @app.post("/plan")
  def choose_plan():
      plan = request.form["plan"]
      session["plan"] = plan
      return "Saved"

better: |
  from flask import Flask, abort, request, session

  app = Flask(__name__)


  @app.post("/plan")
  def choose_plan():
      plan = request.form["plan"]
      if plan not in ("free", "trial"):
          abort(400)
      session["plan"] = plan
      return "Saved"
