library: Echo
language: go

aliases:
  github.com/labstack/echo{,/v4,/v5}: echo
  github.com/labstack/echo{,/v4,/v5}/middleware: echo.middleware
  echo.{New,Group}: echo.Echo
  echo.Map: builtins.dict
  echo.Response: http.ResponseWriter

styles:
  echo:
    takes: echo.Context

rows:
  - call: echo.Echo.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,Any}
    route: {style: echo, path: 0, handler: 1, guards: 2+}
  - {call: "echo.Echo.{Add,Match}", route: {style: echo, methods: 0, path: 1, handler: 2, guards: 3+}}
  - {call: echo.Echo.Group, returns: self, keep: {prefix: 0, guards: 1+}}
  - {call: "echo.Echo.{Use,Pre}", set: {guards: 0+}}
  - {call: "echo.{HandlerFunc,WrapHandler}", effect: first}
  - {call: "echo.middleware.{BasicAuth,KeyAuth,JWT}{,WithConfig}", roles: authenticates}
  - {call: echo.middleware.JWT, sink: {hardcoded-credential: 0}}
  - {call: ["echo.middleware.JWTConfig", "github.com/labstack/echo-jwt/v4.Config"], sink: {hardcoded-credential: SigningKey}}
  - {call: echo.Echo.Debug=, when: {0: true}, misuse: debug-mode, note: debug mode is on}

  - {call: echo.Context.Request, returns: http.Request}
  - {call: echo.Context.Response, returns: http.ResponseWriter}
  - {read: http.ResponseWriter.Writer, returns: http.ResponseWriter}
  - {call: "echo.Context.{Param,ParamValues,PathParam,QueryParam,QueryString,FormValue}", source: remote}
  - {call: "echo.Context.{QueryParams,FormParams}", source: remote, returns: url.Values}
  - {call: "echo.Context.Cookie{,s}", source: remote, marks: cookie}
  - {call: echo.Context.Bind, effect: fill, into: 0, source: remote, marks: structured}
  - {call: "echo.{QueryParams,PathParams,FormField}Binder", returns: echo.ValueBinder, flow: none}
  - {call: "echo.ValueBinder.{,Must}String{,s}", effect: fill, into: 1, source: remote}
  - {call: "echo.DefaultBinder.Bind{Body,QueryParams,PathParams,Headers}", effect: fill, into: 1, source: remote, marks: structured}
  - {call: echo.Context.FormFile, returns: multipart.FileHeader, flow: none}
  - {call: echo.Context.MultipartForm, returns: multipart.Form}
  - {call: echo.Context.Get, operator: "[]"}
  - {call: echo.Context.Set, operator: "[]="}
  - {call: echo.Context.Logger, returns: log.Logger}
  - {call: "echo.Context.{Render,NoContent,RealIP,Path,Validate}", flow: none}

  - {call: "echo.Context.{JSON,JSONPretty,JSONBlob,XML,String}", sink: {response: 1}}
  - {call: "echo.Context.HTML{,Blob}", sink: {xss: 1}}
  - {call: "echo.Context.{Blob,Stream}", when: {1: {matches: html|svg}}, sink: {xss: 2}}
  - {read: "echo.MIMETextHTML{,CharsetUTF8}", constant: text/html}
  - {call: echo.NewHTTPError, sink: {response: 1}, starts: "error: "}
  - {call: echo.NewHTTPError, when: {0: [401, 403]}, roles: rejects}
  - {call: echo.Context.Redirect, sink: {open-redirect: 1}, unencoded: true, about: 1}
  - {call: "echo.Context.{File,Attachment,Inline}", sink: {path-traversal: 0}}
  - call: echo.Context.SetCookie
    when: {0#name: {given: true}}
    unless: {0#secure: {truthy: true}}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: echo.Context.SetCookie
    when: {0#name: {given: true}}
    unless: {0#httponly: {truthy: true}}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag
