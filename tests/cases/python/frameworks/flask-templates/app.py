from flask import Flask, render_template, request

app = Flask(__name__)


@app.route("/profile")
def profile():
    return render_template("profile.html", name=request.args["name"], tags=request.args.getlist("tag"), banner="<b>Welcome</b>")


@app.route("/card")
def card():
    context = {"person": {"name": request.args["name"], "badge": "<i>new</i>"}}
    return render_template("card.html", **context)


@app.route("/legacy")
def legacy():
    return render_template("legacy.tpl", name=request.args["name"])
