library: Gin
language: go

aliases:
  github.com/gin-gonic/gin: gin
  gin.{Default,New,Engine,IRouter,IRoutes}: gin.RouterGroup
  gin.H: builtins.dict
  gin.ResponseWriter: http.ResponseWriter

styles:
  gin:
    takes: gin.Context

rows:
  - {call: "gin.RouterGroup.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,Any}", route: {style: gin, path: 0, chain: 1+}}
  - {call: "gin.RouterGroup.{Handle,Match}", route: {style: gin, methods: 0, path: 1, chain: 2+}}
  - {call: gin.RouterGroup.NoRoute, route: {style: gin, chain: 0+}}
  - {call: gin.RouterGroup.Group, returns: self, keep: {prefix: 0, guards: 1+}}
  - {call: gin.RouterGroup.Use, returns: self, set: {guards: 0+}, keep: {guards: 0+}}
  - {call: "gin.{HandlerFunc,WrapF,WrapH}", effect: first}
  - {call: gin.BasicAuth, roles: authenticates}
  - {call: gin.SetMode, when: {0: debug}, misuse: debug-mode, note: debug mode is on}
  - {read: gin.DebugMode, constant: debug}
  - {read: gin.MIMEHTML, constant: text/html}

  - {read: gin.Context.Request, returns: http.Request}
  - {read: gin.Context.Writer, returns: http.ResponseWriter}
  - {read: gin.Context.Params, returns: httprouter.Params}
  - call:
      - gin.Context.{Param,GetHeader,GetRawData,ContentType}
      - gin.Context.{,Get}{Query,PostForm}{,Array,Map}
      - gin.Context.Default{Query,PostForm}
    source: remote
  - {call: gin.Context.Cookie, source: remote, marks: cookie}
  - call: gin.Context.{Bind,ShouldBind,MustBind}{,JSON,XML,YAML,TOML,Query,Uri,Header,With,BodyWith,BodyWithJSON}
    effect: fill
    into: 0
    source: remote
    marks: structured
  - {call: gin.Context.FormFile, returns: multipart.FileHeader, flow: none}
  - {call: gin.Context.MultipartForm, returns: multipart.Form}
  - {call: gin.Context.Copy, returns: self}
  - {call: "gin.Context.{Get,MustGet,GetString,Value}", operator: "[]"}
  - {call: "gin.Context.Get{Int,Int64,Uint,Uint64,Bool}", source: identity}
  - {call: gin.Context.Set, operator: "[]="}
  - {call: "gin.Context.{Next,Status,ClientIP,FullPath,HTML,FileFromFS,Error}", flow: none}

  - {call: "gin.Context.{JSON,IndentedJSON,PureJSON,SecureJSON,JSONP,XML,YAML,AbortWithStatusJSON}", sink: {response: 1}}
  - {call: gin.Context.String, sink: {response: 1+}}
  - {call: gin.Context.Header, when: {0: {matches: "(?i)^content-type$"}}, set: {type: 1}}
  - {call: gin.Context.String, when: {self#type: {matches: html|svg}}, sink: {xss: 1+}}
  - {call: gin.Context.Data, when: {1: {matches: html|svg}}, sink: {xss: 2}}
  - {call: "gin.Context.Abort{WithStatus,WithStatusJSON,WithError}", when: {0: [401, 403]}, roles: rejects}
  - {call: gin.Context.Redirect, sink: {open-redirect: 1}, unencoded: true, about: 1}
  - {call: "gin.Context.{File,FileAttachment}", sink: {path-traversal: 0}}
  - {call: gin.Context.SaveUploadedFile, sink: {path-traversal: 1}, about: 1, roles: writes}
  - {call: gin.Context.SetCookie, unless: {5: {truthy: true}}, misuse: cookie-not-secure, note: the cookie lacks the Secure flag}
  - {call: gin.Context.SetCookie, unless: {6: {truthy: true}}, misuse: cookie-not-httponly, note: the cookie lacks the HttpOnly flag}
