library: Tornado

extends:
  tornado.websocket.WebSocketHandler: tornado.web.RequestHandler

applications: tornado.web.Application

styles:
  tornado:
    others: input
    bases: [tornado.web.RequestHandler, tornado.websocket.WebSocketHandler]
    methods: [prepare, get, post, put, patch, delete, open, on_message]

settings:
  - names: xsrf_cookies
    value: false
    misuse: csrf-off
    note: forms are accepted without a CSRF token
  - names: serve_traceback
    value: true
    misuse: debug-mode
    note: errors are answered with a stack trace

rows:
  - call: tornado.web.RequestHandler.get_{argument,arguments,query_argument,query_arguments,body_argument,body_arguments}
    source: remote
  - read:
      - tornado.web.RequestHandler.{path_args,path_kwargs}
      - tornado.httputil.HTTPServerRequest.{arguments,query_arguments,body_arguments,body,files,headers}
      - tornado.httputil.HTTPServerRequest.{uri,path,query}
    source: remote
  - read: tornado.web.RequestHandler.request
    returns: tornado.httputil.HTTPServerRequest
  - call: tornado.web.RequestHandler.get_cookie
    source: remote
    marks: cookie
  - read: [tornado.web.RequestHandler.cookies, tornado.httputil.HTTPServerRequest.cookies]
    source: remote
    marks: cookie
  - read: tornado.web.RequestHandler.current_user
    source: identity
  - call: tornado.web.RequestHandler.{get_current_user,get_secure_cookie,get_signed_cookie}
    source: identity
  - call: tornado.web.authenticated
    roles: authenticates

  # A map is sent as JSON.
  - call: tornado.web.RequestHandler.{write,finish}
    unless: {self#content_type: {matches: "^(?!.*(html|svg))"}}
    sink: {xss: "0|chunk[top]"}
    without: structured
  - call: tornado.web.RequestHandler.{write,finish}
    sink: {response: 0|chunk}
  - call: tornado.web.RequestHandler.set_header
    when: {0: {matches: "(?i)^content-type$"}}
    set: {content_type: 1}
  - call: tornado.web.RequestHandler.{set_header,add_header}
    when: {0: {matches: "(?i)^access-control-allow-origin$"}, 1: "*"}
    misuse: permissive-cors
    note: every origin may read the response
  - call: tornado.web.RequestHandler.{set_header,add_header}
    when: {0: {matches: "(?i)^access-control-allow-origin$"}}
    sink: {permissive-cors: 1}
  - call: tornado.web.RequestHandler.redirect
    sink: {open-redirect: 0|url}
  - call: tornado.web.RequestHandler.{reverse_url,static_url}
    flow: none
  - call: [tornado.web.HTTPError, tornado.web.RequestHandler.send_error]
    roles: rejects
  - call: tornado.web.RequestHandler.{set_cookie,set_secure_cookie,set_signed_cookie}
    unless: {secure: {truthy: true}}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: tornado.web.RequestHandler.{set_cookie,set_secure_cookie,set_signed_cookie}
    unless: {httponly: {truthy: true}}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag

  - call: tornado.web.RequestHandler.{render,render_string}
    render: {template: 0|template_name, variables: "**", escapes_if: "@tornado.autoescape"}
    flow: none
  - call: tornado.template.Template
    sink: {template-injection: 0|template_string}
  - call: tornado.template.Template.generate
    sanitises: xss
  - call: tornado.escape.{xhtml_escape,linkify,url_escape}
    sanitises: xss
  - call: tornado.escape.json_decode
    flow: whole
    marks: structured
  - call: tornado.escape.{url_unescape,xhtml_unescape}
    flow: whole
    marks: decoded

  - call: tornado.web.Application
    set: {"@tornado.autoescape": autoescape}
    sink: {hardcoded-credential: cookie_secret}
  - call: tornado.web.Application
    when: {debug: true}
    misuse: debug-mode
    note: errors are answered with a stack trace
  - call: tornado.web.Application
    when: {autoescape: {given: true, equals: [null]}}
    misuse: autoescape-off
    note: templates no longer escape what they print

  - call: &fetch tornado.httpclient.{HTTPRequest,HTTPClient.fetch,AsyncHTTPClient.fetch}
    sink: {ssrf: 0|url|request}
  - call: *fetch
    when: {validate_cert: false}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: tornado.process.Subprocess
    when: {shell: true}
    sink: {command-injection: 0}
  - call: tornado.web.Application
    when: {0|handlers: {given: true}}
    route: {style: tornado, handler: 0|handlers}
  - read: tornado.web.RequestHandler.application
    returns: tornado.web.Application
  - call: tornado.web.Application.add_handlers
    route: {style: tornado, handler: 1|host_handlers}
  - call: tornado.websocket.websocket_connect
    sink: {ssrf: 0|url}
