library: http.server and http.cookies

aliases:
  "{BaseHTTPServer,SimpleHTTPServer,CGIHTTPServer}": http.server

extends:
  http.server.{Simple,CGI}HTTPRequestHandler: http.server.BaseHTTPRequestHandler

styles:
  http-server:
    bases: http.server.{Base,Simple,CGI}HTTPRequestHandler
    methods: do_*

rows:
  - read: http.server.BaseHTTPRequestHandler.{path,headers,rfile,requestline,raw_requestline}
    source: remote
  - call: http.server.BaseHTTPRequestHandler.wfile.{write,writelines}
    unless: {self#content_type: {matches: "^(?!.*(html|svg))"}}
    sink: {xss: 0}
  - call: http.server.BaseHTTPRequestHandler.wfile.{write,writelines}
    sink: {response: 0}
  - call: http.server.BaseHTTPRequestHandler.send_header
    sink: {header-injection: [0|keyword, 1|value]}
  - call: http.server.BaseHTTPRequestHandler.send_header
    when: {0: {matches: "(?i)^content-type$"}}
    set: {content_type: 1}
  - call: http.server.BaseHTTPRequestHandler.send_header
    when: {0: {matches: "(?i)^location$"}}
    sink: {open-redirect: 1}
  - call: http.server.BaseHTTPRequestHandler.send_header
    when: {0: {matches: "(?i)^access-control-allow-origin$"}, 1: "*"}
    misuse: permissive-cors
    note: every origin may read the response
  - call: http.server.BaseHTTPRequestHandler.send_header
    when: {0: {matches: "(?i)^access-control-allow-origin$"}}
    sink: {permissive-cors: 1}
  - call: http.server.BaseHTTPRequestHandler.send_header
    when: {0: &cookie {matches: "(?i)^set-cookie$"}, 1: {matches: "="}}
    unless: {1: {matches: '(?i);\s*secure'}}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: http.server.BaseHTTPRequestHandler.send_header
    when: {0: *cookie, 1: {matches: "="}}
    unless: {1: {matches: '(?i);\s*httponly'}}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag
  - call: http.server.BaseHTTPRequestHandler.{send_response,send_response_only}
    sink: {header-injection: 1|message}
  - call: http.server.BaseHTTPRequestHandler.send_error
    roles: rejects
    sink: {response: [1|message, 2|explain]}
  - call: http.server.BaseHTTPRequestHandler.{log_message,log_error}
    sink: {log: "*"}
  - call: http.server.SimpleHTTPRequestHandler.translate_path
    sanitises: path-traversal

  - call: http.cookies.SimpleCookie
    marks: cookie
  - call: http.cookies.SimpleCookie.load
    effect: absorb
  - call: http.cookies.SimpleCookie.output
    sanitises: header-injection
