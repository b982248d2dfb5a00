from urllib.parse import urlparse

from flask import Flask, abort, redirect, request, url_for

app = Flask(__name__)
PAGES = {"home": "/", "cart": "/cart"}


@app.route("/onward")
def onward():
    return redirect(request.args["next"])  # finds: open-redirect


@app.route("/onward-by-name")
def onward_by_name():
    return redirect(PAGES.get(request.args["next"], "/"))  # safe: open-redirect


@app.route("/onward-built")
def onward_built():
    return redirect(url_for("onward_by_name", next=request.args["next"]))  # safe: open-redirect


@app.route("/rooted")
def rooted():
    return redirect("/" + request.args["page"])  # finds: open-redirect


@app.route("/nested")
def nested():
    return redirect("/pages/" + request.args["page"])  # safe: open-redirect


@app.route("/slash-checked")
def slash_checked():
    target = request.args["next"]
    if not target.startswith("/"):
        abort(400)
    return redirect(target)  # finds: open-redirect


@app.route("/host-checked")
def host_checked():
    target = request.args["next"]
    if urlparse(target).netloc != "shop.example.com":
        abort(400)
    return redirect(target)  # safe: open-redirect
