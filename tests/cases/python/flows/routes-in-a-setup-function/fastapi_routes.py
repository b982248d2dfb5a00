import os

from fastapi import Query


def install(app):
    @app.get("/lookup")
    def lookup(host: str = Query()):
        os.system("dig " + host)  # finds: command-injection
