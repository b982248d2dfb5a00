library: Express, Restify and their middleware
language: javascript

aliases:
  "{express-serve-static-core,restify,connect,polka}": express
  express.Express: express.Application
  express.createServer: express.Application
  "{express-promise-router,router}": express.Router
  cookie-session: express-session

extends:
  express.Router: express.Application
  express.<upload>: builtins.list
  express.Request: http.IncomingMessage
  express.Response: http.ServerResponse

applications: [express.Application, express.Router, express.Request]

styles:
  express:
    leading: [express.Request, express.Response, express.NextFunction]
    signature: [req|request|_req, res|response|resp|_res]
  express-param:
    leading: [express.Request, express.Response, express.NextFunction, input]
  passport:
    leading: [input, input]
    structured: true
  passport-with-request:
    leading: [express.Request, input, input]
    structured: true
  multer:
    leading: [express.Request, multer.File, multer.<name>]
  express-error:
    leading: [express.<error>, express.Request, express.Response, express.NextFunction]
    signature: [err|error, req|request|_req, res|response]

rows:
  - {call: express, returns: express.Application, flow: none}
  - call: express.Application.{get,post,put,patch,delete,del,head,options,all}
    when: {1: {given: true}}
    route: {style: express, path: 0, chain: 1+}
    returns: self
  - {call: express.Application.set, effect: share}
  - {call: express.Application.get, when: {1: {given: false}}, effect: shared}
  - {read: express.Request.app, returns: express.Application}
  - call: express.Application.route
    returns: express.Route
    keep: {path: 0}
  - call: express.Route.{get,post,put,patch,delete,head,options,all}
    route: {style: express, path: self#path, chain: 0+}
    returns: self
  - call: express.Application.use
    route: {style: express, chain: 0+, hook: true}
    returns: self
  - {call: express.Application.param, route: {style: express-param, chain: 1, hook: true}, returns: self}
  - call: &strategy ["passport-local{,.Strategy}", passport-http.BasicStrategy]
    unless: &with-request {"0[passReqToCallback]": true}
    route: {style: passport, chain: 0+}
  - {call: *strategy, when: *with-request, route: {style: passport-with-request, chain: 0+}}
  - {call: multer.diskStorage, route: {style: multer, chain: ["0[destination]", "0[filename]"], hook: true}}
  - {call: multer.<name>, sink: {path-traversal: 1}}
  # Its parser has cut the folders off the name.
  - {read: multer.File.originalname, source: remote, sanitises: path-traversal}
  - call: [express-async-handler, "@awaitjs/express.wrap", catch-async]
    effect: first

  - read: express.Request.{query,body}
    source: remote
    marks: structured
    returns: express.<parsed>
  - read: express.Request.{params,rawBody}
    source: remote
    returns: express.<parsed>
  - read: express.Request.cookies
    source: remote
    marks: [cookie, structured]
  - read: express.Request.{path,originalUrl,url}
    source: remote
    sanitises: open-redirect
    note: it is the path of a route that has matched
    marks: route
  - call: express.Request.{get,header,param}
    unless: {0: {matches: "(?i)^host$"}}
    source: remote
  - {call: "express.Request.{get,header,is,accepts,flash}", flow: none}
  # An upload, or a list or a map of them. Its `path` is the middleware's choice, so only some members are input.
  - read: ["{express,koa}.Request.{file,files}", express.<upload>.<missing>]
    returns: express.<upload>
    elements: express.<upload>
  - {read: "express.<upload>.{name,originalname,originalFilename,mimetype,type,data,buffer}", source: remote}
  - {read: "*.{tempFilePath,filepath}", flow: none}
  - {call: "{*,express.<upload>}.mv", sink: {path-traversal: 0}, roles: [opens, writes]}
  - {read: "express.Request.{user,auth,userId,currentUser}", source: identity}
  - {read: express.Request.session, source: identity, returns: express.Session}
  - {call: "express.Session.[]=", sink: {session-trust: 1}}
  - {call: express.Request.isAuthenticated, source: identity}

  # Text is sent as a page, and a map, a list or a record as JSON.
  - call: express.Response.send
    when: {0: {is: str}}
    unless: {self#type: &no-page {matches: "^(?!.*(html|svg|\\x00))"}, self#download: &given {given: true}}
    sink: {xss: 0}
  - {call: express.Response.attachment, set: {download: self}, keep: {download: self}}
  - {call: "express.Response.{type,contentType}", set: {type: 0}, keep: {type: 0}}
  - call: express.Response.send
    unless: {0: {is: [str, express.<parsed>, builtins.Error]}, self#type: *no-page, self#download: *given}
    sink: {xss: "0[top]"}
    without: record
  - call: express.Response.{send,json,jsonp}
    sink: {response: "*"}
    returns: self
  - call: express.Response.{status,sendStatus,type,contentType,clearCookie,vary,attachment,links,cookie}
    returns: self
    flow: none
  - call: express.Response.{status,sendStatus}
    when: {0: [401, 403]}
    roles: rejects
  - call: express.Response.redirect
    when: {0: {matches: "(?i)log-?in|sign-?in"}}
    roles: rejects
  - call: express.Response.{redirect,location}
    sink: {open-redirect: ["0[top]", "1[top]"]}
    returns: self
  - call: express.Response.{set,header}
    sink: {open-redirect: ["0[Location]", "0[location]"]}
  - call: express.Response.{sendFile,sendfile,download}
    unless: {"1[root]": {given: true}, "2[root]": {given: true}}
    sink: {path-traversal: 0}
  - call: express.Response.{sendFile,sendfile}
    sink: {path-traversal: "1[root]"}
  - call: express.Response.render
    sink: {path-traversal: 0}
    note: it names the template
  - call: express.Response.render
    when: {1: {is: express.<parsed>}}
    sink: {template-injection: "1[top]"}
    needs: structured
    note: the engine reads its options from the same map
  - call: &cookie [express.Response.cookie, "fastify.FastifyReply.{setCookie,cookie}"]
    unless: {"2[secure]": {truthy: true}}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: *cookie
    unless: {"2[httpOnly]": {truthy: true}}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag
  - {call: express.NextFunction, flow: none}
  - {read: express.<error>.stack, source: error, marks: trace}

  - call: express-session
    sink: {hardcoded-credential: ["0[secret]", "0[keys][0]"]}
  - call: express-session
    when: {"0[cookie][secure]": false}
    misuse: cookie-not-secure
    note: the session cookie lacks the Secure flag
  - call: express-session
    when: {"0[cookie][httpOnly]": false}
    misuse: cookie-not-httponly
    note: the session cookie lacks the HttpOnly flag
  - {call: cookie-parser, sink: {hardcoded-credential: 0}}
  - call: [cors, "@koa/cors", "*.enableCors"]
    when: {"0[origin]": [true, "*"], "0[credentials]": true}
    misuse: permissive-cors
    note: every origin may read responses that are meant for the logged-in user
  - call: [csurf, "lusca.csrf"]
    when: {"0[ignoreMethods]": {contains: [POST, PUT, PATCH, DELETE]}}
    misuse: csrf-off
    note: requests that change data are accepted without a CSRF token
  - call: lusca
    when: {"0[csrf]": false}
    misuse: csrf-off
    note: forms are accepted without a CSRF token
  - call: errorhandler
    misuse: debug-mode
    note: this middleware sends stack traces to the client
  - call:
      - passport.authenticate
      - connect-ensure-login.ensureLoggedIn
      - "{express-jwt,express-jwt.expressjwt,express-basic-auth,koa-jwt}"
      - express-openid-connect.requiresAuth
      - express-oauth2-jwt-bearer.auth
    roles: authenticates
  - call: "{express-jwt,express-jwt.expressjwt,koa-jwt}"
    sink: {hardcoded-credential: "0[secret]"}
  - call: [formidable.parse, formidable.IncomingForm.parse, formidable.formidable.parse, multiparty.Form.parse]
    source: remote
  - call: "{busboy,express.Request.busboy}.on"
    when: {0: [file, field]}
    source: remote
