import os
import shlex

from fastapi import FastAPI, Request


class Jobs:
    def start(self, name):
        os.system("start " + name)  # finds: command-injection

    def count(self, name):
        os.system("count " + shlex.quote(name))  # safe: command-injection


app = FastAPI()
app.state.jobs = Jobs()


@app.post("/start")
def start(name: str, request: Request):
    request.app.state.jobs.count(name)
    request.app.state.jobs.start(name)
