library: Bottle

aliases:
  bottle.Bottle: bottle
  bottle.{request,Request,LocalRequest}: bottle.BaseRequest
  bottle.{response,Response,LocalResponse}: bottle.BaseResponse

extends:
  bottle.{BaseResponse,HTTPResponse}: [web.Response, web.Headers]

styles:
  bottle:
    others: path
    responds: web.<page>

rows:
  - call: bottle.{route,get,post,put,patch,delete}
    route: {style: bottle, path: 0|path, methods: 1|method, handler: 2|callback, guards: apply}
  - call: bottle.{hook,error}
    route: {style: bottle, hook: true}
  - call: bottle.auth_basic
    roles: authenticates
  - read:
      - bottle.BaseRequest.{query,forms,params,GET,POST,files,headers,body,auth}
      - bottle.BaseRequest.{url,path,fullpath,query_string,url_args}
    source: remote
  - call: bottle.BaseRequest.get_header
    source: remote
  - read: bottle.BaseRequest.json
    source: remote
    marks: structured
  - read: bottle.BaseRequest.cookies
    source: remote
    marks: cookie
  - call: bottle.BaseRequest.get_cookie
    unless: {2|secret: {given: true}}
    source: remote
    marks: cookie
  - call: bottle.BaseRequest.get_cookie
    when: {2|secret: {given: true}}
    source: identity
    sink: {hardcoded-credential: 2|secret}
  - read: bottle.BaseRequest.environ
    returns: wsgi.Environ

  - call: bottle.HTTPResponse
    sink: {xss: "0|body[top]"}
    without: structured
  - call: bottle.redirect
    sink: {open-redirect: 0|url}
    effect: never-returns
  - call: bottle.abort
    roles: rejects
    effect: never-returns
  - call: bottle.HTTPError
    roles: rejects
    sink: {response: 1|body}
  - call: bottle.static_file
    sink: {path-traversal: 1|root}
  # The first argument is a template's name or its text.
  - call: bottle.{template,SimpleTemplate}
    sink: {template-injection: 0|source}
  # `{{!x}}` prints without escaping. Beside a plain `{{y}}`, we cannot tell which variable goes where.
  - call: bottle.template
    when: {0: {matches: '\{\{\s*!'}}
    unless: {0: {matches: '\{\{(?!\s*!)'}}
    sink: {xss: "**"}
  - call: bottle.html_escape
    sanitises: xss
  - call: bottle.run
    when: {debug: true}
    misuse: debug-mode
    note: errors are answered with a stack trace
  - call: bottle.debug
    unless: {0|mode: {given: true, truthy: false}}
    misuse: debug-mode
    note: errors are answered with a stack trace
