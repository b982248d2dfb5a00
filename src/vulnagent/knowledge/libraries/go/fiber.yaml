library: Fiber and fasthttp
language: go

aliases:
  github.com/gofiber/fiber{,/v2,/v3}: fiber
  fiber.{New,Router,Group}: fiber.App
  fiber.Map: builtins.dict

styles:
  fiber:
    takes: [fiber.Ctx, fasthttp.RequestCtx]

rows:
  - {call: "fiber.App.{Get,Post,Put,Patch,Delete,Head,Options,All}", route: {style: fiber, path: 0, chain: 1+}}
  - {call: fiber.App.Add, route: {style: fiber, methods: 0, path: 1, chain: 2+}}
  - {call: fiber.App.Group, returns: self, keep: {prefix: 0, guards: 1+}}
  - {call: fiber.App.Route, returns: self, keep: {prefix: 0}, callback: {function: 1, receives: 0}}
  - {call: fiber.App.Use, returns: self, set: {guards: 0+}}
  - {read: fiber.StatusUnauthorized, constant: 401}
  - {read: fiber.StatusForbidden, constant: 403}

  - {call: "fiber.Ctx.{Params,AllParams,Query,Queries,FormValue,Body,BodyRaw,Get,GetReqHeaders}", source: remote}
  - {call: "{fiber.Ctx,fasthttp.RequestCtx}.{Path,OriginalURL,RequestURI}", source: remote, starts: /, marks: route}
  - {call: fiber.Ctx.Cookies, source: remote, marks: cookie}
  - call: ["fiber.Ctx.{Body,Query,Params,ReqHeader,Cookie}Parser", "fiber.Ctx.Bind.{Body,JSON,Form,Query,URI,Header}"]
    effect: fill
    into: 0
    source: remote
    marks: structured
  - {call: "{fiber.Ctx,fasthttp.RequestCtx}.FormFile", returns: multipart.FileHeader, flow: none}
  - {call: "{fiber.Ctx,fasthttp.RequestCtx}.MultipartForm", returns: multipart.Form}
  - {call: fiber.Ctx.Locals, unless: {1: {given: true}}, operator: "[]"}
  - {call: fiber.Ctx.Locals, when: {1: {given: true}}, operator: "[]="}

  # Text is sent as plain text unless the handler names another type.
  - {call: fiber.Ctx.Status, returns: self, flow: none}
  - {call: "fiber.Ctx.{Status,SendStatus}", when: {0: [401, 403]}, roles: rejects}
  - {call: [fiber.Ctx.Type, fasthttp.RequestCtx.SetContentType], returns: self, set: {type: 0}, keep: {type: 0}}
  - {call: fiber.Ctx.Set, when: {0: {matches: "(?i)^content-type$"}}, set: {type: 1}}
  - {read: fiber.HeaderContentType, constant: Content-Type}
  - {read: "fiber.MIMETextHTML{,CharsetUTF8}", constant: text/html}
  - call: &send ["fiber.Ctx.{Send,SendString,Write,WriteString,Writef}", "fasthttp.RequestCtx.{Write,WriteString,SetBody,SetBodyString}"]
    when: {self#type: {matches: html|svg}}
    sink: {xss: 0+}
  - {call: *send, sink: {response: 0+}}
  - {call: "fiber.Ctx.{JSON,XML}", sink: {response: 0}}
  - {call: fiber.Ctx.Render, flow: none}
  - {call: fiber.NewError, sink: {response: 1}, starts: "error: "}
  - {call: ["fiber.Ctx.{Redirect,Redirect.To,Location}", fasthttp.RequestCtx.Redirect], sink: {open-redirect: 0}, unencoded: true}
  - {call: ["fiber.Ctx.{SendFile,Download}", fasthttp.RequestCtx.SendFile], sink: {path-traversal: 0}}
  - {call: fiber.Ctx.SaveFile, sink: {path-traversal: 1}, about: 1, roles: writes}
  - {call: fiber.Cookie, keep: {name: Name, value: Value, secure: Secure, httponly: HTTPOnly}, flow: none}
  - {call: fiber.Cookie.Name=, set: {name: 0}}
  - {call: fiber.Cookie.Secure=, set: {secure: 0}}
  - {call: fiber.Cookie.HTTPOnly=, set: {httponly: 0}}
  - call: fiber.Ctx.Cookie
    when: {0#name: {given: true}}
    unless: {0#secure: {truthy: true}}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: fiber.Ctx.Cookie
    when: {0#name: {given: true}}
    unless: {0#httponly: {truthy: true}}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag

  - call: fasthttp.RequestCtx.{FormValue,PostBody,UserValue,Referer,UserAgent,{QueryArgs,PostArgs,Request.Header}.Peek}
    source: remote
