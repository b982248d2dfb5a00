import os

from pyramid.config import Configurator
from pyramid.httpexceptions import HTTPFound
from pyramid.response import Response
from pyramid.view import view_config


@view_config(route_name="hello")
def hello(request):
    return Response(f"<p>{request.matchdict['name']}</p>")  # finds: xss


@view_config(route_name="echo", renderer="json")
def echo(request):
    return {"name": request.params["name"]}  # safe: xss


class Printer:
    def __init__(self, request):
        self.request = request

    @view_config(route_name="print", request_method="POST")
    def submit(self):
        os.system("lp " + self.request.json_body["file"])  # finds: command-injection
        return HTTPFound(location="/")  # safe: open-redirect


def onward(request):
    return HTTPFound(location=request.GET["next"])  # finds: open-redirect


with Configurator() as config:
    config.add_view(onward, route_name="onward")
    config.scan()
