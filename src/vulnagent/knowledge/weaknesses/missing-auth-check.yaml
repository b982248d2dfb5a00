rule: missing-auth-check
title: Missing authentication check
cwe: 306
severity: high

what: >-
  A route lacks the check of the caller that its sibling routes have, deletes data for any caller, or is meant
  for administrators and does not ask for that role.
why: Anyone who knows the address can use it without logging in, or with an ordinary account.
advice: Give the route the same check as its siblings, or apply the check to the whole group.

bad: |
  import os

  from flask import Flask, send_file
  from flask_login import login_required

  app = Flask(__name__)


  @app.get("/admin/orders")
  @login_required
  def orders():
      return send_file("orders.csv")


  @app.get("/admin/refunds")
  @login_required
  def refunds():
      return send_file("refunds.csv")


  @app.get("/admin/stock")
  @login_required
  def stock():
      return send_file("stock.csv")


  @app.post("/admin/orders/delete")
  def delete_orders():
      os.remove("orders.csv")
      return "Deleted"

better: |
  import os

  from flask import Flask, send_file
  from flask_login import login_required

  app = Flask(__name__)


  @app.get("/admin/orders")
  @login_required
  def orders():
      return send_file("orders.csv")


  @app.get("/admin/refunds")
  @login_required
  def refunds():
      return send_file("refunds.csv")


  @app.get("/admin/stock")
  @login_required
  def stock():
      return send_file("stock.csv")


  @app.post("/admin/orders/delete")
  @login_required
  def delete_orders():
      os.remove("orders.csv")
      return "Deleted"
