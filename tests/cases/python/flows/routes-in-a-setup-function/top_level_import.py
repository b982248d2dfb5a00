import os

from flask import request


def install(app):
    """The caller lies outside the repository, so nothing gives `app` a type."""

    @app.route("/run")
    def run():
        os.system(request.args["tool"])  # finds: command-injection
        return "ok"

    @app.route("/greet", methods=["GET"])
    def greet_by_get():
        return greet()

    @app.route("/greet", methods=["POST"])
    def greet():
        return "<p>Hello " + request.values["name"]  # finds: xss

    @app.route("/run/<tool>")
    def run_named(tool):
        os.system(tool)  # finds: command-injection
        return "ok"

    @app.route("/stop/<int:pid>")
    def stop(pid):
        os.system(f"kill {pid}")  # safe: command-injection
        return "ok"

    def restart(service):
        os.system("service restart " + service)  # finds: command-injection
        return "ok"

    app.add_url_rule("/restart/<service>", view_func=restart)
