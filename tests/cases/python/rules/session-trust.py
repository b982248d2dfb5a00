from flask import Flask, request, session

app = Flask(__name__)


@app.post("/choose-role")
def choose_role():
    role = request.form["role"]
    session["role"] = role  # finds: session-trust
    if role in ("reader", "writer"):
        session["role"] = role  # safe: session-trust
    return "ok"


@app.post("/remember")
def remember():
    session[request.form["field"]] = "yes"  # finds: session-trust
    session["seen"] = "yes"  # safe: session-trust
    session.update({"team": request.form["team"]})  # finds: session-trust
    session["page"] = int(request.form["page"])  # safe: session-trust
    return "ok"
