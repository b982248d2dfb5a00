import os
import shlex

from aiohttp import web


class Jobs:
    def start(self, name):
        os.system("start " + name)  # finds: command-injection

    def count(self, name):
        os.system("count " + shlex.quote(name))  # safe: command-injection


async def start(request):
    request.app["jobs"].count(request.query["name"])
    request.app["jobs"].start(request.query["name"])
    return web.Response()


app = web.Application()
app.router.add_post("/start", start)
app["jobs"] = Jobs()
