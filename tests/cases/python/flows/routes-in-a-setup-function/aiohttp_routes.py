import os

from aiohttp import web


async def trace(req):
    os.system("traceroute " + req.query["host"])  # finds: command-injection
    return web.Response()


def install(app):
    app.router.add_get("/trace", trace)
