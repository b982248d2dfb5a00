import tornado.web
from tornado.httpclient import AsyncHTTPClient


class Loose(tornado.web.RequestHandler):
    async def get(self, port, rest):
        await AsyncHTTPClient().fetch(f"http://localhost:{port}{rest}")  # finds: ssrf


class Strict(tornado.web.RequestHandler):
    async def get(self, *args, **kwargs):
        await self.forward(*args, **kwargs)

    async def forward(self, port, rest):
        await AsyncHTTPClient().fetch(f"http://localhost:{port}{rest}")  # safe: ssrf


class Listed(tornado.web.RequestHandler):
    def initialize(self, **options):
        self.host_allowlist = options.pop("host_allowlist", ["localhost"])

    def permits(self, host):
        if callable(self.host_allowlist):
            return self.host_allowlist(host)
        return host in self.host_allowlist

    async def get(self, host):
        if self.permits(host):
            await AsyncHTTPClient().fetch(f"http://{host}/status")  # safe: ssrf


def install(application):
    routes = [(r"/loose/(\d+)(.*)", Loose), (r"/strict/(\d+)(/.*|)", Strict), (r"/status/(.*)", Listed)]
    application.add_handlers(".*", routes)
