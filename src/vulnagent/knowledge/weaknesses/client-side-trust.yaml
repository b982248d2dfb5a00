rule: client-side-trust
title: Rights decided by the client
cwe: 565
severity: high

what: A plain cookie or header decides who the caller is or what they may do.
why: The client writes its own cookies and headers, and can claim any role.
advice: Keep identity and rights in a signed session or on the server.

bad: |
  from flask import Flask, abort, request, send_file

  app = Flask(__name__)


  @app.get("/payroll")
  def payroll():
      if request.cookies.get("role") != "admin":
          abort(403)
      return send_file("payroll.csv")

better: |
  from flask import Flask, abort, send_file, session

  app = Flask(__name__)


  @app.get("/payroll")
  def payroll():
      if session.get("role") != "admin":
          abort(403)
      return send_file("payroll.csv")
