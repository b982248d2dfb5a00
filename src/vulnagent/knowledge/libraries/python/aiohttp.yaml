library: aiohttp, with aiohttp-jinja2, aiohttp-session and aiohttp-security

aliases:
  aiohttp.web_app: aiohttp.web
  aiohttp.web_exceptions: aiohttp.web
  aiohttp.web_middlewares: aiohttp.web
  aiohttp.web_request: aiohttp.web
  aiohttp.web_response: aiohttp.web
  aiohttp.web_routedef: aiohttp.web
  aiohttp.web_urldispatcher: aiohttp.web
  aiohttp.web.BaseRequest: aiohttp.web.Request
  aiohttp.client: aiohttp

extends:
  aiohttp.web.Response: web.Response
  aiohttp.web.StreamResponse: web.Response

applications: aiohttp.web.Application

styles:
  aiohttp:
    leading: aiohttp.web.Request
    signature: request
    imports: [aiohttp, aiohttp_jinja2, aiohttp_session]
  aiohttp-view:
    bases: aiohttp.web.View
    methods: [get, post, put, patch, delete]

rows:
  - read: aiohttp.web.Application.router
    returns: aiohttp.web.UrlDispatcher
  - call:
      - aiohttp.web.{get,post,put,patch,delete}
      - aiohttp.web.RouteTableDef.{get,post,put,patch,delete}
      - aiohttp.web.UrlDispatcher.add_{get,post,put,patch,delete}
    route: {style: aiohttp, path: 0|path, handler: 1|handler}
  - call: aiohttp.web.{route,RouteTableDef.route,UrlDispatcher.add_route}
    route: {style: aiohttp, methods: 0|method, path: 1|path, handler: 2|handler}
  - call: aiohttp.web.{view,RouteTableDef.view,UrlDispatcher.add_view}
    route: {style: aiohttp-view, path: 0|path, handler: 1|handler}
  - call: aiohttp.web.middleware
    route: {style: aiohttp, handler: 0, hook: true}
  - read: aiohttp.web.View.request
    returns: aiohttp.web.Request
  - read: aiohttp.web.Request.app
    returns: aiohttp.web.Application
  - call: aiohttp.web.UrlDispatcher.[].url_for
    flow: none

  - read: aiohttp.web.Request.{query,query_string,match_info,headers,raw_headers,content,path,path_qs,raw_path,url,rel_url}
    source: remote
  - read: aiohttp.web.Request.cookies
    source: remote
    marks: cookie
  - call:
      - aiohttp.web.Request.{post,text,read,multipart}
      - aiohttp.web.WebSocketResponse.{receive,receive_str,receive_bytes,receive_json}
    source: remote
  - call: aiohttp.web.Request.json
    source: remote
    marks: structured

  # A response is plain text unless it says otherwise.
  - call: aiohttp.web.Response
    sink: {response: [text, body]}
  - call: aiohttp.web.Response
    when: {content_type: {matches: html|svg}}
    sink: {xss: [text, body]}
  - call: aiohttp.web.Response
    when: {"headers[Content-Type]": {matches: html|svg}}
    sink: {xss: [text, body]}
  - call: aiohttp.web.json_response
    sink: {response: 0|data|text|body}
    returns: aiohttp.web.Response
  - call: aiohttp.web.FileResponse
    sink: {path-traversal: 0|path}
    returns: aiohttp.web.Response
  - call: aiohttp.web.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect,PermanentRedirect}
    sink: {open-redirect: 0|location}
    returns: aiohttp.web.Response
  - call: aiohttp.web.HTTP{BadRequest,Unauthorized,Forbidden,NotFound,InternalServerError}
    roles: rejects
    sink: {response: [text, body, reason]}
  - call: aiohttp.web.Application
    when: {debug: true}
    misuse: debug-mode
    note: debug mode is on

  - call: aiohttp_jinja2.setup
    set: {"@aiohttp_jinja2.autoescape": autoescape}
  - call: aiohttp_jinja2.setup
    when: {autoescape: false}
    misuse: autoescape-off
    note: templates no longer escape what they print
  - call: aiohttp_jinja2.template
    render: {template: 0|template_name, escapes_if: "@aiohttp_jinja2.autoescape"}
  - call: aiohttp_jinja2.render_{template,template_async,string,string_async}
    render: {template: 0|template_name, variables: 2|context, escapes_if: "@aiohttp_jinja2.autoescape"}
    flow: none
  - call: aiohttp_jinja2.render_{template,template_async}
    returns: aiohttp.web.Response

  - call: aiohttp_session.{get_session,new_session}
    source: identity
    returns: web.Session
  - call: &storage
      - aiohttp_session.{SimpleCookieStorage,cookie_storage.EncryptedCookieStorage}
      - aiohttp_session.{redis_storage.RedisStorage,memcached_storage.MemcachedStorage}
    when: {httponly: false}
    misuse: cookie-not-httponly
    note: the session cookie lacks the HttpOnly flag
  - call: *storage
    when: {secure: false}
    misuse: cookie-not-secure
    note: the session cookie lacks the Secure flag
  - call: aiohttp_session.cookie_storage.EncryptedCookieStorage
    sink: {hardcoded-credential: 0|secret_key}
  - call: aiohttp_security.{authorized_userid,check_authorized}
    source: identity
  - call: aiohttp_security.check_authorized
    roles: authenticates
  - call: aiohttp_security.check_permission
    roles: authorises

  - call: aiohttp.ClientSession
    sink: {ssrf: 0|base_url}
    keep: {base_url: 0|base_url}
  - call: aiohttp.ClientSession.{get,post,put,patch,delete,head,options,ws_connect}
    unless: {self#base_url: {given: true}}
    sink: {ssrf: 0|url}
    flow: part
    flow_from: 0|url
    marks: indirect
  - call: aiohttp.{request,ClientSession.request}
    sink: {ssrf: 1|url}
    flow: part
    flow_from: 1|url
    marks: indirect
  - call: [aiohttp.TCPConnector, "aiohttp.ClientSession.{get,post,put,patch,delete,head,options,request,ws_connect}"]
    when: {ssl|verify_ssl: false}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: aiohttp.BasicAuth
    sink: {hardcoded-credential: 1|password}
  - call: aiohttp.ClientSession.close
    roles: closes
  - call: aiohttp.ClientSession.{get,post,put,patch,delete,request}
    roles: uses
  - call: aiohttp.web.WebSocketResponse
    source: remote
