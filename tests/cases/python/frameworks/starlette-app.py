import os
import shlex

from starlette.applications import Starlette
from starlette.endpoints import HTTPEndpoint
from starlette.responses import HTMLResponse, PlainTextResponse
from starlette.routing import Route, WebSocketRoute


async def hello(request):
    return HTMLResponse(f"<p>{request.query_params['name']}</p>")  # finds: xss


async def echo(request):
    return PlainTextResponse(request.query_params["name"])  # safe: xss


async def console(socket):
    await socket.accept()
    os.system(await socket.receive_text())  # finds: command-injection


class Printer(HTTPEndpoint):
    async def post(self, request):
        form = await request.form()
        os.system("lp " + form["file"])  # finds: command-injection
        os.system("lp " + shlex.quote(form["file"]))  # safe: command-injection
        os.system("lpq -P " + request.path_params["queue"])  # finds: command-injection
        return PlainTextResponse("ok")


app = Starlette(routes=[Route("/hello", hello), Route("/echo", echo), Route("/print/{queue}", Printer), WebSocketRoute("/console", console)])
