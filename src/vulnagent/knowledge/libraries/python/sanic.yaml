library: Sanic

aliases:
  sanic.{response,request,blueprints}: sanic

extends:
  sanic.Blueprint: sanic.Sanic

styles:
  sanic:
    leading: sanic.Request
    others: path
    bases: sanic.views.HTTPMethodView
    methods: [get, post, put, patch, delete]

rows:
  - call: sanic.Sanic.{route,get,post,put,patch,delete,websocket}
    route: {style: sanic, path: 0|uri, methods: methods}
  - call: sanic.Sanic.add_route
    route: {style: sanic, handler: 0|handler, path: 1|uri, methods: 2|methods}
  - read:
      - sanic.Request.{args,query_args,form,files,body,headers,token}
      - sanic.Request.{match_info,path,query_string,url}
    source: remote
  - read: sanic.Request.json
    source: remote
    marks: structured
  - read: sanic.Request.cookies
    source: remote
    marks: cookie
  - call: sanic.html
    sink: {xss: 0|body}
  - call: sanic.{text,json,raw,HTTPResponse}
    sink: {response: 0|body}
  - call: sanic.{text,raw,HTTPResponse}
    when: {3|content_type: {matches: html|svg}}
    sink: {xss: 0|body}
  - call: sanic.redirect
    sink: {open-redirect: 0|to}
  - call: sanic.{file,file_stream}
    sink: {path-traversal: 0|location}
  - call: sanic.exceptions.{BadRequest,Unauthorized,Forbidden,NotFound}
    roles: rejects
  - call: sanic.Sanic.run
    when: {debug|dev: true}
    misuse: debug-mode
    note: errors are answered with a stack trace
