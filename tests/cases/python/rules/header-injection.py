import html
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, quote, urlparse
from wsgiref.simple_server import make_server


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        language = parse_qs(urlparse(self.path).query)["language"][0]
        self.send_response(200)
        self.send_header("Content-Language", language)  # finds: header-injection
        self.send_header("Content-Language", quote(language))  # safe: header-injection
        self.send_header("Content-Language", html.escape(language))  # finds: header-injection
        self.send_header("Content-Language", language.replace("\r", "").replace("\n", ""))  # safe: header-injection
        self.end_headers()


def application(environ, start_response):
    language = parse_qs(environ["QUERY_STRING"])["language"][0]
    if language in ("en", "fr"):
        start_response("200 OK", [("Content-Language", language)])  # safe: header-injection
    else:
        start_response("200 OK", [("Content-Language", language)])  # finds: header-injection
    return [b"ok"]


make_server("localhost", 8000, application).serve_forever()
