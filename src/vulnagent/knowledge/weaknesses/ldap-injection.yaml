rule: ldap-injection
title: LDAP injection
cwe: 90
severity: high
sources: [remote]
reaches: an LDAP query
metacharacters: "*()\\,="
safe_without: [["*", "(", ")"]]

what: Input becomes part of an LDAP filter or distinguished name.
why: A `*` or a parenthesis widens the filter, which can list the directory or pass a login check.
advice: Escape each value with `escape_filter_chars` before it goes into the filter.

bad: |
  from flask import Flask, jsonify, request
  from ldap3 import Connection

  app = Flask(__name__)


  @app.get("/staff")
  def staff():
      uid = request.args["uid"]
      directory = Connection("ldaps://directory.example.com", auto_bind=True)
      return jsonify(found=directory.search("dc=example,dc=com", f"(uid={uid})"))

better: |
  from flask import Flask, jsonify, request
  from ldap3 import Connection
  from ldap3.utils.conv import escape_filter_chars

  app = Flask(__name__)


  @app.get("/staff")
  def staff():
      uid = escape_filter_chars(request.args["uid"])
      directory = Connection("ldaps://directory.example.com", auto_bind=True)
      return jsonify(found=directory.search("dc=example,dc=com", f"(uid={uid})"))
