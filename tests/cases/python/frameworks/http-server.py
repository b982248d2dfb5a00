import html
import os
import pickle
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, urlparse


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = parse_qs(urlparse(self.path).query)
        open("/srv/www" + self.path)  # finds: path-traversal
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(f"<p>{query['name'][0]}</p>".encode())  # finds: xss
        self.wfile.write(f"<p>{html.escape(query['name'][0])}</p>".encode())  # safe: xss

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        pickle.loads(self.rfile.read(size))  # finds: unsafe-deserialization
        os.system(f"echo {size}")  # safe: command-injection
        os.system(f"echo {self.headers.get('User-Agent')}")  # finds: command-injection
