rule: swallowed-check
title: Swallowed check
cwe: 636
severity: medium
agent: semantic

what: A security check fails, but its exception is caught, or its refusal is sent, and the code carries on.
why: A failed check then has the same outcome as one that passed.
advice: End the request in the exception handler.

bad: |
  import os

  import jwt
  from flask import Flask, request

  app = Flask(__name__)


  @app.post("/orders/delete")
  def delete_orders():
      try:
          jwt.decode(request.headers["X-Token"], os.environ["JWT_KEY"], algorithms=["HS256"])
      except jwt.InvalidTokenError:
          pass
      os.remove("orders.csv")
      return "Deleted"

better: |
  import os

  import jwt
  from flask import Flask, abort, request

  app = Flask(__name__)


  @app.post("/orders/delete")
  def delete_orders():
      try:
          jwt.decode(request.headers["X-Token"], os.environ["JWT_KEY"], algorithms=["HS256"])
      except jwt.InvalidTokenError:
          abort(401)
      os.remove("orders.csv")
      return "Deleted"
