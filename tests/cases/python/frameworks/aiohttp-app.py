import os

import aiohttp
from aiohttp import web

routes = web.RouteTableDef()


@routes.get("/hello/{name}")
async def hello(request):
    return web.Response(text=request.match_info["name"], content_type="text/html")  # finds: xss


@routes.get("/echo/{name}")
async def echo(request):
    return web.Response(text=request.match_info["name"])  # safe: xss


async def fetch(request):
    async with aiohttp.ClientSession() as client:
        await client.get(request.query["url"])  # finds: ssrf
        await client.get("https://api.example.com/", params=request.query)  # safe: ssrf
    return web.Response(text="ok")


async def onward(request):
    raise web.HTTPFound(request.query["next"])  # finds: open-redirect


class Printer(web.View):
    async def post(self):
        form = await self.request.post()
        os.system("lp " + form["file"])  # finds: command-injection
        os.system(self.request.app["refresh"])  # safe: command-injection
        return web.Response(text="ok")


app = web.Application()
app["refresh"] = "lpstat"
app.add_routes(routes)
app.add_routes([web.get("/onward", onward), web.view("/print", Printer)])
app.router.add_get("/fetch", fetch)
