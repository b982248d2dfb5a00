from flask import Flask, abort, request, session

app = Flask(__name__)


@app.route("/reports")
def reports():
    if request.cookies.get("role") == "admin":  # finds: client-side-trust
        return "all reports"
    abort(403)


@app.route("/reports-by-session")
def reports_by_session():
    if session.get("role") == "admin":  # safe: client-side-trust
        return "all reports"
    abort(403)


@app.route("/console")
def console():
    if not request.cookies.get("is_admin"):  # finds: client-side-trust
        abort(403)
    return "console"


@app.route("/home")
def home():
    if request.cookies.get("theme") == "dark":  # safe: client-side-trust
        return "dark page"
    return "light page"
