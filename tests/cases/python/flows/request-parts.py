import os
from urllib.parse import unquote_plus

from aiohttp import web
from fastapi import FastAPI, Request
from flask import Flask, request

app = Flask(__name__)


@app.route("/parameter-name")
def parameter_name():
    for name in request.form:
        if "on" in request.form.getlist(name):
            os.system("enable " + name)  # finds: command-injection
    return "ok"


@app.route("/header-name")
def header_name():
    names = [name for name in request.headers.keys() if name.startswith("X-")]
    os.system("echo " + names[0])  # finds: command-injection
    return "ok"


@app.route("/raw-query")
def raw_query():
    query = request.query_string.decode()
    os.system(unquote_plus(query[query.find("tool=") + 5 :]))  # finds: command-injection
    return "ok"


@app.route("/parsed-headers")
def parsed_headers():
    os.system("echo " + request.mimetype)  # finds: command-injection
    os.system("echo " + request.method)  # safe: command-injection
    return "ok"


api = FastAPI()


@api.get("/scope")
def scope(incoming: Request):
    os.system(incoming.scope["query_string"].decode())  # finds: command-injection


async def console(incoming):
    os.system(incoming.raw_headers[0][1])  # finds: command-injection
    socket = web.WebSocketResponse()
    await socket.prepare(incoming)
    async for message in socket:
        os.system(message.data)  # finds: command-injection


site = web.Application()
site.router.add_get("/console", console)
