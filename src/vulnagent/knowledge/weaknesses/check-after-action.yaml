rule: check-after-action
title: Check after the action
cwe: 696
severity: medium
agent: logic

what: A handler changes something first, and only then checks that the caller may do so.
why: The caller gets an error, but the change has been made.
advice: Move the check before the first change.

bad: |
  import os

  from flask import Flask, abort, session

  app = Flask(__name__)


  @app.post("/orders/delete")
  def delete_orders():
      os.remove("orders.csv")
      if not session.get("is_admin"):
          abort(403)
      return "Deleted"

better: |
  import os

  from flask import Flask, abort, session

  app = Flask(__name__)


  @app.post("/orders/delete")
  def delete_orders():
      if not session.get("is_admin"):
          abort(403)
      os.remove("orders.csv")
      return "Deleted"
