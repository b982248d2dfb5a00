library: Beego, Macaron, Iris and go-restful
language: go

aliases:
  github.com/{astaxie/beego,beego/beego,beego/beego/v2/server/web}: beego
  github.com/{astaxie/beego,beego/beego,beego/beego/v2/server/web}/context: beego.context
  gopkg.in/macaron.v1: macaron
  github.com/kataras/iris{,/v12}: iris
  github.com/emicklei/go-restful{,/v3}: restful

extends:
  restful.Response: http.ResponseWriter

styles:
  beego:
    bases: beego.Controller
    methods: [Get, Post, Put, Patch, Delete]
  context:
    takes: [beego.context.Context, macaron.Context, iris.Context, restful.Request]

rows:
  - {call: "beego.Controller.{GetString,GetStrings,Input}", source: remote}
  - {call: "beego.Controller.{ParseForm,BindJSON,BindForm}", effect: fill, into: 0, source: remote, marks: structured}
  - {call: beego.Controller.GetFile, source: remote, returns: multipart.File}
  - {call: beego.Controller.SaveToFile, sink: {path-traversal: 1}, about: 1}
  - {call: beego.Controller.GetSession, source: identity}
  - {call: beego.Controller.Redirect, sink: {open-redirect: 0}, unencoded: true}
  - {read: beego.Controller.Ctx, returns: beego.context.Context}
  - {call: "beego.context.Context.Input.{Param,Query,Header,Cookie,Referer,UserAgent}", source: remote}
  - {read: beego.context.Context.Input.RequestBody, source: remote}
  - {read: ["{beego.context.Context,restful.Request}.Request", macaron.Context.Req, http.Request.Request], returns: http.Request}
  - {read: [beego.context.Context.ResponseWriter, macaron.Context.Resp], returns: http.ResponseWriter}
  - {call: "beego.context.Context.{WriteString,Output.Body}", sink: {xss: 0}}
  - {call: beego.context.Context.Output.Download, sink: {path-traversal: 0}}
  - {call: beego.context.Context.Redirect, sink: {open-redirect: 1}, unencoded: true, about: 1}

  - {call: "macaron.Context.{Params,Query,QueryTrim,QueryStrings}", source: remote}
  - {call: macaron.Context.GetCookie, source: remote, marks: cookie}
  - {call: "{macaron,iris}.Context.Redirect", sink: {open-redirect: 0}, unencoded: true}
  - {call: ["macaron.Context.ServeFile{,Content}", "iris.Context.{ServeFile,SendFile}"], sink: {path-traversal: 0}}

  - call: iris.Context.{URLParam,URLParamDefault,FormValue,PostValue,GetHeader,GetBody,Params.Get,Params.GetString}
    source: remote
  - {call: ["iris.Context.Read{JSON,XML,Form,Query,Body}", restful.Request.ReadEntity], effect: fill, into: 0, source: remote, marks: structured}
  - {call: iris.Context.Request, returns: http.Request}
  - {call: iris.Context.HTML, sink: {xss: 0+}}

  - {call: "restful.Request.{Path,Query,Body,Header}Parameter", source: remote}
