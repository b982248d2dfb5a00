import html
import os
import pickle
from urllib.parse import parse_qs


def application(environ, start_response):
    name = parse_qs(environ.get("QUERY_STRING", ""))["name"][0]
    os.system("id " + name)  # finds: command-injection
    os.system("echo " + environ["HTTP_USER_AGENT"])  # finds: command-injection
    os.system("echo " + environ["SERVER_PORT"])  # safe: command-injection
    pickle.loads(environ["wsgi.input"].read())  # finds: unsafe-deserialization
    start_response("200 OK", [("Content-Type", "text/html")])
    if environ["PATH_INFO"] == "/escaped":
        return [html.escape(name).encode()]  # safe: xss
    return [name.encode()]  # finds: xss


class Files:
    def __call__(self, environ, start_response):
        open("/srv/www" + environ["PATH_INFO"])  # finds: path-traversal
        start_response("204 No Content", [])
        return []
