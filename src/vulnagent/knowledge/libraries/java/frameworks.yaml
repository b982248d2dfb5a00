library: Struts, WebSockets, Vert.x, Javalin, Spark, Micronaut and Stapler
language: java

aliases:
  org.kohsuke.stapler.StaplerRequest{,2}: javax.servlet.http.HttpServletRequest
  org.kohsuke.stapler.StaplerResponse{,2}: javax.servlet.http.HttpServletResponse
  org.apache.struts2.ActionSupport: com.opensymphony.xwork2.ActionSupport

styles:
  # Struts hands each parameter of the request to the action's setter of that name.
  struts:
    marks: str
    bases: com.opensymphony.xwork2.{Action,ActionSupport}
    methods: "set*"
  struts-action:
    others: none
    bases: com.opensymphony.xwork2.{Action,ActionSupport}
    methods: ["[a-fh-rt-z]*", "s[!e]*", "se[!t]*"] # all but the accessors
  struts-1:
    leading: ["*", input, javax.servlet.http.HttpServletRequest, javax.servlet.http.HttpServletResponse]
    takes: org.apache.struts.action.ActionMapping
    bases: org.apache.struts.action.Action
    methods: execute
  web-socket:
    others: input
    supplied: javax.websocket.Session
  micronaut:
    others: input
    supplied: ["io.micronaut.security.*", java.security.Principal]
  http-exchange:
    leading: com.sun.net.httpserver.HttpExchange
    bases: com.sun.net.httpserver.HttpHandler
    methods: handle
  vert.x:
    leading: io.vertx.ext.web.RoutingContext
  javalin:
    leading: io.javalin.http.Context
  spark:
    leading: [spark.Request, spark.Response]
    responds: org.springframework.<body>
  stapler:
    takes: [org.kohsuke.stapler.QueryParameter]
    marks: org.kohsuke.stapler.QueryParameter

rows:
  - {call: org.apache.struts2.ServletActionContext.getRequest, returns: javax.servlet.http.HttpServletRequest}
  - {call: org.apache.struts2.ServletActionContext.getResponse, returns: javax.servlet.http.HttpServletResponse}
  # Interceptors, which are named in XML, decide who may run an action.
  - {call: "com.opensymphony.xwork2.{Action,ActionSupport}", roles: authorises}
  - {call: org.apache.struts.action.ActionMapping.findForward, flow: none}
  - {call: javax.websocket.OnMessage, route: {style: web-socket}}
  - {call: javax.websocket.Session.getRequestParameterMap, source: remote, returns: dict}
  - {call: org.springframework.web.socket.TextMessage.getPayload, source: remote, returns: str}
  - {call: "io.micronaut.http.annotation.{Get,Post,Put,Patch,Delete}", route: {style: micronaut, path: 0|uri}}
  - {call: org.kohsuke.stapler.QueryParameter, source: remote}
  - {call: javax.faces.context.FacesContext.getCurrentInstance, returns: javax.faces.context.FacesContext}
  - {call: javax.faces.context.FacesContext.getExternalContext, returns: javax.faces.context.ExternalContext}
  - {call: "javax.faces.context.ExternalContext.getRequest{Parameter,Header,Cookie}Map", source: remote, returns: dict}
  - {call: javax.faces.context.ExternalContext.redirect, sink: {open-redirect: 0}}

  - {call: com.sun.net.httpserver.HttpExchange.getRequestURI, source: remote, returns: java.net.URI}
  - {call: com.sun.net.httpserver.HttpExchange.getRequestHeaders, source: remote, returns: dict}
  - {call: com.sun.net.httpserver.HttpExchange.getRequestBody, source: remote, returns: java.io.InputStream}
  - {call: com.sun.net.httpserver.HttpExchange.getResponseBody, returns: javax.servlet.<body>, flow: none}
  - {call: com.sun.net.httpserver.HttpServer.createContext, route: {style: http-exchange, path: 0, handler: 1}}
  - {call: "io.netty.handler.codec.http.{HttpRequest,FullHttpRequest}.{uri,getUri,content,headers}", source: remote}

  - {call: io.vertx.ext.web.Router.router, returns: io.vertx.ext.web.Router}
  - {call: "io.vertx.ext.web.Router.{route,get,post,put,patch,delete}", returns: io.vertx.ext.web.Route, keep: {path: 0}}
  - {call: "io.vertx.ext.web.Route.{handler,blockingHandler}", route: {style: vert.x, path: self#path, handler: 0}}
  - {call: io.vertx.ext.web.RoutingContext.request, returns: io.vertx.core.http.HttpServerRequest}
  - {call: io.vertx.ext.web.RoutingContext.response, returns: io.vertx.core.http.HttpServerResponse}
  - call:
      - io.vertx.ext.web.RoutingContext.{pathParam,queryParam,body,getBodyAsString,getBodyAsJson}
      - io.vertx.core.http.HttpServerRequest.{getParam,getHeader,getFormAttribute,params,query,path}
    source: remote
  - {call: io.vertx.core.http.HttpServerResponse.sendFile, sink: {path-traversal: 0}}
  - {call: io.vertx.ext.web.RoutingContext.redirect, sink: {open-redirect: 0}}

  - {call: "io.javalin.Javalin.{create,start}", returns: io.javalin.Javalin}
  - {call: "io.javalin.Javalin.{get,post,put,patch,delete}", route: {style: javalin, path: 0, handler: 1}}
  - {call: "io.javalin.http.Context.{queryParam,formParam,pathParam,header,cookie,body}", source: remote, returns: str}
  - {call: io.javalin.http.Context.html, sink: {xss: 0}}
  - {call: io.javalin.http.Context.redirect, sink: {open-redirect: 0}}

  - {call: "spark.Spark.{get,post,put,patch,delete}", route: {style: spark, path: 0, handler: 1}}
  - {call: "spark.Request.{queryParams,params,body,headers,cookie,splat,queryString}", source: remote, returns: str}
  - {call: spark.Response.redirect, sink: {open-redirect: 0}}
