import os


def install(app):
    from flask import request

    @app.route("/ping")
    def ping():
        os.system("ping " + request.args["host"])  # finds: command-injection
        return "ok"
