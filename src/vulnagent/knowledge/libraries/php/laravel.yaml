library: Laravel's routes, requests, responses and views
language: php

aliases:
  "{Illuminate.Support.Facades.Route,php.route}": Illuminate.Routing.Router
  "{Illuminate.Support.Facades.Request,Illuminate.Support.Facades.Input,php.request,php.input}": Illuminate.Http.Request
  "{Illuminate.Support.Facades.Redirect,php.redirect}": Illuminate.Routing.Redirector
  "{Illuminate.Support.Facades.Response,php.response}": Illuminate.Routing.ResponseFactory
  "{Illuminate.Support.Facades.Session,php.session}": Illuminate.Session.Store
  php.view: Illuminate.Support.Facades.View
  php.auth: Illuminate.Support.Facades.Auth
  php.log: Illuminate.Support.Facades.Log
  php.storage: Illuminate.Support.Facades.Storage
  php.file: Illuminate.Support.Facades.File
  php.http: Illuminate.Support.Facades.Http
  php.hash: Illuminate.Support.Facades.Hash
  php.str: Illuminate.Support.Str

extends:
  Illuminate.Http.Request: Symfony.Component.HttpFoundation.Request
  Illuminate.Foundation.Http.FormRequest: Illuminate.Http.Request
  Illuminate.Http.UploadedFile: Symfony.Component.HttpFoundation.File.UploadedFile
  Illuminate.Http.Response: Symfony.Component.HttpFoundation.Response

styles:
  laravel:
    others: input
    supplied: php.<object>
    responds: Illuminate.<return>
    methods: [index, create, store, show, edit, update, destroy, __invoke]

rows:
  # The front end passes a route's middleware, with that of the groups around it, as `guards`.
  - call: Illuminate.Routing.Router.{get,post,put,patch,delete,options,any,resource,apiResource}
    route: {style: laravel, path: 0, handler: 1, guards: guards}
  - call: Illuminate.Routing.Router.match
    route: {style: laravel, methods: 0, path: 1, handler: 2, guards: guards}
  - call: Illuminate.Routing.Router.{middleware,prefix,name,domain,namespace,controller,withoutMiddleware}
    returns: Illuminate.Routing.Router
  - {call: Illuminate.Routing.Router.group, when: {1: {given: true}}, callback: {function: 1}}
  - {call: Illuminate.Routing.Router.group, unless: {1: {given: true}}, callback: {function: 0}}
  - {call: Illuminate.<middleware>.guest, roles: public}
  - call:
      - "*.{authorize,authorizeResource}"
      - Illuminate.Support.Facades.Gate.{authorize,allows,denies,check}
    roles: authorises
    flow: none
  - {call: [builtins.auth, Illuminate.Support.Facades.Auth.guard], returns: Illuminate.Support.Facades.Auth}
  - {call: ["Illuminate.Support.Facades.Auth.{user,id,check}", Illuminate.Http.Request.user], source: identity}
  - {call: [Illuminate.Support.Facades.Auth.attempt, Illuminate.Support.Facades.Hash.check], roles: verifies, flow: none}
  - {call: builtins.abort, effect: never-returns, roles: rejects}
  - {call: "builtins.{app,resolve}", when: {0: {is: project}}, callback: {function: 0}}

  - {call: builtins.request, unless: {0: {given: true}}, returns: Illuminate.Http.Request}
  - {call: builtins.request, when: {0: {given: true}}, source: remote}
  - call:
      - builtins.old
      - Illuminate.Http.Request.{input,query,post,json,string,str,old,header,bearerToken,userAgent,route,[]}
      - Illuminate.Http.Request.{segment,segments,collect,array}
    source: remote
  - {read: Illuminate.Http.Request.<missing>, source: remote}
  - {call: "Illuminate.Http.Request.{all,except}", source: remote, marks: structured}
  - call: ["Illuminate.Http.Request.{only,validate,validated,safe}"]
    source: remote
    sanitises: mass-assignment
    note: only the named fields are kept
  - call: "*.validate"
    when: {0: {is: Illuminate.Http.Request}}
    source: remote
    sanitises: mass-assignment
    note: only the named fields are kept
  # The front end passes this each field whose rule leaves it no free text.
  - {call: builtins.<validation rule>, guard: {of: 0, passes: returns}, flow: none}
  - {call: [Illuminate.Http.Request.cookie, Illuminate.Support.Facades.Cookie.get], source: remote}
  - {call: "Illuminate.Http.Request.{integer,float,boolean,date,enum}", source: remote, sanitises: all}
  - {call: "Illuminate.Http.Request.{path,decodedPath,fullUrl}", source: remote, sanitises: open-redirect}
  - {call: "Illuminate.Http.Request.{has,hasAny,filled,hasFile,is,isMethod,ip,url}", flow: none}
  - {call: Illuminate.Http.Request.file, returns: Illuminate.Http.UploadedFile, flow: none}
  - call: "{Illuminate.Http.UploadedFile,*}.{storeAs,storePubliclyAs}"
    sink: {unrestricted-upload: 1}
    needs: upload
  - {call: Illuminate.Http.Request.session, returns: Illuminate.Session.Store}
  - {call: builtins.session, unless: {0: {given: true}}, returns: Illuminate.Session.Store}
  - {call: builtins.session, when: {0: {is: str}}, source: identity}
  - {call: builtins.session, when: {0: {is: list}}, sink: {session-trust: 0}}
  - {call: "Illuminate.Session.Store.{get,pull}", source: identity}
  - {call: "Illuminate.Session.Store.{put,push}", sink: {session-trust: "*"}}

  # Text is sent as a page. An array, a model or a collection is sent as JSON.
  - call: &page [Illuminate.<return>, builtins.response, Illuminate.Http.Response, Illuminate.Routing.ResponseFactory.make]
    when: {0: {is: str}}
    unless: &not-html {"2[Content-Type]": {matches: "^(?!.*(html|svg))"}}
    sink: {xss: "0[top]"}
  - {call: *page, unless: *not-html, sink: {xss: "0[top]"}, only: remote, without: structured}
  - {call: *page, sink: {response: 0}}
  - {call: builtins.response, unless: {0: {given: true}}, returns: Illuminate.Routing.ResponseFactory}
  - {call: builtins.response, when: {0: {given: true}}, returns: Illuminate.Http.Response}
  - {call: Illuminate.Routing.ResponseFactory.json, sink: {response: 0}, returns: Illuminate.Http.Response}
  - {call: "Illuminate.{Routing.ResponseFactory,Routing.Redirector,Http.Response}.<missing>", flow: none}
  - {call: "Illuminate.Routing.ResponseFactory.{download,file}", sink: {path-traversal: 0}}
  - {call: &header Illuminate.Http.Response.header, returns: self, flow: none}
  - {call: *header, when: {0: {matches: "(?i)^location$"}}, sink: {open-redirect: 1}}
  - call: *header
    when: {0: {matches: "(?i)^access-control-allow-origin$"}, 1: "*"}
    misuse: permissive-cors
    note: every origin may read the response
  - call: [builtins.redirect, builtins.back, builtins.to_route]
    returns: Illuminate.Routing.Redirector
    flow: none
  - call: [builtins.redirect, "Illuminate.Routing.Redirector.{to,away,guest,secure}", Illuminate.Routing.ResponseFactory.redirectTo]
    sink: {open-redirect: 0}
  - call: Illuminate.Routing.Redirector.{route,action,back,intended,with,withErrors,withInput}
    returns: self
    flow: none
  - {call: "builtins.{route,action,config,env,csrf_token,csrf_field,bcrypt,encrypt,asset}", flow: none}
  - {call: ["Illuminate.Support.Facades.Hash.make", "Illuminate.Support.Facades.Crypt.{encrypt,encryptString}"], flow: none}
  - {call: "builtins.{url,storage_path,public_path,base_path,resource_path,app_path}", flow: whole}

  - call: [builtins.view, Illuminate.Support.Facades.View.make, Illuminate.Routing.ResponseFactory.view]
    effect: view
    constant: blade
    returns: Illuminate.View.View
    keep: {name: 0}
    flow: none
  - {call: builtins.<blade>, effect: include, constant: blade}
  - {call: builtins.<twig>, effect: include, constant: twig}
  - call: Illuminate.View.View.with
    effect: view
    constant: blade
    as: [self, self#name, 0+]
    returns: self
    flow: none
  - call: builtins.e
    flow: whole
    flow_from: 0
    sanitises: xss
    marks: html-escaped
  - {call: [Illuminate.Support.Js.from, php.js.from], flow: whole, sanitises: xss}
  - {call: Illuminate.Support.HtmlString, sink: {xss: 0}}
  - {call: "Illuminate.Support.Facades.Blade.{render,compileString}", sink: {template-injection: 0}}

  # The disks refuse a path that leaves their root, though not one that moves about inside it.
  - {call: Illuminate.Support.Facades.Storage.disk, returns: Illuminate.Support.Facades.Storage, flow: none}
  - {call: Illuminate.Support.Facades.Storage.path, flow: whole}
  - {call: "Illuminate.Support.Facades.Storage.{get,download,response,put,delete,readStream}", sink: {path-traversal: 0}}
  - {call: Illuminate.Support.Facades.Storage.putFileAs, sink: {unrestricted-upload: 2}, needs: upload}
  - call: Illuminate.Support.Facades.File.{get,put,append,delete,copy,move,lines,files,deleteDirectory,makeDirectory}
    sink: {path-traversal: 0}
  - {call: "Illuminate.Support.Facades.File.{getRequire,requireOnce}", sink: {file-inclusion: 0}}
  - {call: "Illuminate.Support.Facades.Process.{run,start}", sink: {command-injection: "0[top]"}}
  - {call: "Illuminate.Support.Facades.Http.{get,post,put,patch,delete,head,baseUrl}", sink: {ssrf: 0}}
  - call: Illuminate.Support.Facades.Http.{with{Headers,Token,BasicAuth,Options,Body,outVerifying},timeout,retry,asForm,asJson,acceptJson}
    returns: Illuminate.Support.Facades.Http
    flow: none
  - call: Illuminate.Support.Facades.Http.withoutVerifying
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: ["Illuminate.Support.Facades.Log.{debug,info,notice,warning,error,critical}", "builtins.{logger,info}"]
    sink: {log: "*"}
  - {call: "Illuminate.Support.Facades.Cache.{get,put,has,remember,forget}", roles: harmless, flow: none}
  - {call: "Illuminate.Support.Str.{slug,random,uuid}", sanitises: all}
  - {call: Illuminate.Support.Str.startsWith, effect: starts-with, as: [0, 1]}
  - {call: Illuminate.Support.Str.endsWith, effect: ends-with, as: [0, 1]}
  - {call: "Illuminate.Support.Str.{lower,upper,title,limit,trim,of}", flow: whole, flow_from: 0}
