import html

import ldap
import ldap3
from flask import Flask, request
from ldap.filter import escape_filter_chars
from ldap3.utils import conv

app = Flask(__name__)
BASE = "ou=staff,dc=example,dc=com"


@app.route("/person")
def person():
    directory = ldap.initialize("ldaps://directory.example.com")
    uid = request.args["uid"]
    directory.search_s(BASE, ldap.SCOPE_SUBTREE, f"(uid={uid})")  # finds: ldap-injection
    directory.search_s(BASE, ldap.SCOPE_SUBTREE, f"(uid={escape_filter_chars(uid)})")  # safe: ldap-injection
    directory.search_s(BASE, ldap.SCOPE_SUBTREE, f"(uid={html.escape(uid)})")  # finds: ldap-injection
    return "ok"


@app.route("/team")
def team():
    directory = ldap3.Connection(ldap3.Server("ldaps://directory.example.com"))
    name = request.args["name"]
    directory.search(BASE, search_filter="(cn=" + name + ")")  # finds: ldap-injection
    directory.search(BASE, search_filter="(cn=" + conv.escape_filter_chars(name) + ")")  # safe: ldap-injection
    if name.isalnum():
        directory.search(BASE, "(cn=" + name + ")")  # safe: ldap-injection
    return "ok"
