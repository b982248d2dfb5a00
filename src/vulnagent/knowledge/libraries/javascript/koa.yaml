library: Koa and hapi
language: javascript

aliases:
  "{@koa/router,koa-router,koa-joi-router}": koa.Router
  koa.{ParameterizedContext,BaseContext}: koa.Context
  koa.Router.RouterContext: koa.Context
  hapi: "@hapi/hapi"

extends:
  koa.Context: [koa.Request, koa.Response]
  koa.Router: koa.Application

applications: [koa.Application, koa.Router]

styles:
  koa:
    leading: [koa.Context, express.NextFunction]
    signature: [ctx]
    imports: [koa, "@koa/router", koa-router]
  hapi:
    leading: ["@hapi/hapi.Request", "@hapi/hapi.ResponseToolkit"]
    signature: [request|req, h]
    responds: web.<reply>

rows:
  - {call: koa, returns: koa.Application, flow: none}
  - call: koa.Application.use
    route: {style: koa, chain: 0+, hook: true}
    returns: self
  - call: koa.Router.{get,post,put,patch,delete,del,head,options,all}
    route: {style: koa, path: 0, chain: 1+}
    returns: self
  - {call: "koa.Application.keys=", sink: {hardcoded-credential: "0[0]"}}

  - {read: koa.Context.request, returns: koa.Request}
  - {read: koa.Context.response, returns: koa.Response}
  - {read: koa.Context.req, returns: express.Request}
  - {read: koa.Context.res, returns: http.ServerResponse}
  - read: koa.Request.{query,params,headers,header,querystring,search,rawBody}
    source: remote
    returns: express.<parsed>
  - read: koa.Request.body
    source: remote
    marks: structured
    returns: express.<parsed>
  - {read: koa.Context.body, flow: none}
  - read: koa.Request.{path,url,originalUrl,href}
    source: remote
    sanitises: open-redirect
    marks: route
  - {call: koa.Request.get, source: remote}
  - {call: koa.Context.cookies.get, source: remote, marks: cookie}
  - {read: koa.Context.state.user, source: identity}
  - {read: koa.Context.session, source: identity, returns: express.Session}

  # Text is sent as a page only if it starts with a tag.
  - call: koa.Response.body=
    when: {0: {matches: "^\\s*<"}}
    sink: {xss: 0}
  - {call: koa.Response.body=, when: {self#type: {matches: html}}, sink: {xss: "0[top]"}}
  - {call: koa.Response.type=, set: {type: 0}}
  - call: koa.Response.body=
    unless: {0: {is: [str, express.<parsed>]}}
    sink: {xss: "0[top]"}
    without: record
  - {call: koa.Response.body=, sink: {response: 0}}
  - {call: koa.Response.redirect, sink: {open-redirect: 0}}
  - call: koa.Response.set
    when: {0: {matches: "(?i)^location$"}}
    sink: {open-redirect: 1}
  - call: koa.Response.set
    when: {0: {matches: "(?i)^access-control-allow-origin$"}}
    sink: {permissive-cors: 1}
  - {call: koa.Context.throw, effect: never-returns, roles: rejects}
  - {call: koa.Context.assert, effect: assert}
  - {call: koa.Context.render, sink: {path-traversal: 0}}
  - call: koa.Context.cookies.set
    when: {"2[httpOnly]": false}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag
  - call: koa.Context.cookies.set
    when: {"2[secure]": false}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: koa-send
    unless: {"2[root]": {given: true}}
    sink: {path-traversal: 1}

  - call: "@hapi/hapi.{server,Server}.route"
    route: {style: hapi, handler: "0[handler]", path: "0[path]", methods: "0[method]"}
  - {read: "@hapi/hapi.Request.{query,params,headers,state}", source: remote, returns: express.<parsed>}
  - {read: "@hapi/hapi.Request.payload", source: remote, marks: structured, returns: express.<parsed>}
  - {read: "@hapi/hapi.Request.auth", source: identity}
  - {call: "@hapi/hapi.ResponseToolkit.redirect", sink: {open-redirect: 0}}
  - call: &reply [web.<reply>, "@hapi/hapi.ResponseToolkit.response"]
    when: {0: {is: str}}
    sink: {xss: 0}
  - call: *reply
    sink: {response: 0}
