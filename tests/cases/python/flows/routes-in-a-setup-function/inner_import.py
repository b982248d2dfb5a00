import os


def install(app):
    from flask import request

    @app.route("/ping")
    def ping():
        os.system("ping " + request.args["host"])  # misses: command-injection
        return "ok"
