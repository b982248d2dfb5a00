import html
import os
import pickle
import shlex
from urllib.parse import unquote, urlparse

import ldap3
from flask import Flask, redirect, request
from ldap3.utils.conv import escape_filter_chars
from ldap3.utils.dn import escape_rdn

app = Flask(__name__)


@app.route("/quoted-attribute")
def quoted_attribute():
    return f'<input value="{html.escape(request.args["text"])}">'  # safe: xss


@app.route("/quotes-left-in")
def quotes_left_in():
    return f'<input value="{html.escape(request.args["text"], quote=False)}">'  # finds: xss


@app.route("/brackets-only")
def brackets_only():
    text = request.args["text"].replace("<", "&lt;").replace(">", "&gt;")
    return f'<input value="{text}">'  # finds: xss


@app.route("/bare-attribute")
def bare_attribute():
    return f"<input value={html.escape(request.args['text'])}>"  # finds: xss


@app.route("/link-target")
def link_target():
    return f'<a href="{html.escape(request.args["site"])}">home page</a>'  # finds: xss


@app.route("/script")
def script():
    return f"<script>let page = {html.escape(request.args['page'])}</script>"  # finds: xss


@app.route("/decoded-afterwards")
def decoded_afterwards():
    return "<p>" + unquote(html.escape(request.args["text"]))  # finds: xss


@app.route("/quoted-twice")
def quoted_twice():
    name = shlex.quote(request.args["name"])
    os.system(f"echo {name}")  # safe: command-injection
    os.system(f"echo '{name}'")  # finds: command-injection
    os.system(f'echo "{name}"')  # finds: command-injection
    return "ok"


@app.route("/directory")
def directory():
    connection, name = ldap3.Connection("ldap.example"), request.args["name"]
    connection.search("o=shop", f"(uid={escape_filter_chars(name)})")  # safe: ldap-injection
    connection.search("o=shop", f"(uid={escape_rdn(name)})")  # misses: ldap-injection
    return "ok"


@app.route("/checked-before-decoding")
def checked_before_decoding():
    blob = request.args["blob"]
    if blob.isalnum():
        pickle.loads(bytes.fromhex(blob))  # misses: unsafe-deserialization
    return "ok"


@app.route("/no-host")
def no_host():
    # Browsers take `///other.example` to another host, and `urlparse` finds none in it.
    target = request.args["next"]
    return redirect("/" if urlparse(target).netloc else target)  # misses: open-redirect
