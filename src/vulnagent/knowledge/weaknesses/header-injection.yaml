rule: header-injection
title: Header injection
cwe: 113
severity: medium
sources: [remote]
reaches: a header
metacharacters: "\r\n"
safe_without: [["\n"]]

what: Input is written to a header by an API that lets line breaks through.
why: A line break starts a new header or the body, so the caller can set cookies or forge the page.
advice: Percent-encode the value, or reject one that holds a line break.

bad: |
  from http.server import BaseHTTPRequestHandler
  from urllib.parse import unquote


  class Handler(BaseHTTPRequestHandler):
      def do_GET(self):
          topic = unquote(self.path)
          self.send_response(204)
          self.send_header("X-Topic", topic)
          self.end_headers()

better: |
  from http.server import BaseHTTPRequestHandler
  from urllib.parse import quote, unquote


  class Handler(BaseHTTPRequestHandler):
      def do_GET(self):
          topic = unquote(self.path)
          self.send_response(204)
          self.send_header("X-Topic", quote(topic))
          self.end_headers()
