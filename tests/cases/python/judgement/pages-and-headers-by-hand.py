from http.server import BaseHTTPRequestHandler

from bottle import request, route, template


@route("/raw")
def raw():
    return template("<b>{{!name}}</b>", name=request.query.name)  # finds: xss


@route("/escaped")
def escaped():
    return template("<b>{{name}}</b>", name=request.query.name)  # safe: xss


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_header("Set-Cookie", f"session={self.server.issue()}; Secure")  # finds: cookie-not-httponly
        self.send_header("Set-Cookie", "theme=dark; Secure")  # safe: cookie-not-httponly
