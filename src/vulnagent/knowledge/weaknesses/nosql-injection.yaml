rule: nosql-injection
title: NoSQL injection
cwe: 943
severity: high
sources: [remote]
reaches: a document query
metacharacters: "'\"\\${}();|&"

what: >-
  Input that may be a map is used as a value in a document query, or input becomes part of a server-side
  script.
why: >-
  A JSON value such as `{"$ne": null}` is read as an operator, and matches documents that the caller could
  not name.
advice: Convert each value to the scalar type that you expect before it goes into the query.

bad: |
  from flask import Flask, jsonify, request
  from pymongo import MongoClient

  app = Flask(__name__)
  coupons = MongoClient().shop.coupons


  @app.post("/coupon")
  def coupon():
      code = request.get_json()["code"]
      return jsonify(valid=coupons.find_one({"code": code}) is not None)

better: |
  from flask import Flask, jsonify, request
  from pymongo import MongoClient

  app = Flask(__name__)
  coupons = MongoClient().shop.coupons


  @app.post("/coupon")
  def coupon():
      code = str(request.get_json()["code"])
      return jsonify(valid=coupons.find_one({"code": code}) is not None)
