library: Pyramid and WebOb

aliases:
  pyramid.request.Request: webob.Request
  pyramid.response.Response: webob.Response
  pyramid.httpexceptions: webob.exc
  webob.{request,response}: webob

extends:
  webob.Response: web.Response

styles:
  pyramid:
    leading: webob.Request
    responds: web.<json>
    signature: request
    imports: [pyramid, webob]

rows:
  - call: pyramid.view.view_config
    route: {style: pyramid, methods: request_method}
  - call: pyramid.view.view_config
    when: {renderer: {matches: '\.(jinja2|html)$'}}
    render: {template: renderer}
  - call: pyramid.view.view_config
    when: {permission: {given: true}}
    roles: authorises
  - call: pyramid.view.view_config
    when: {require_csrf: false}
    roles: csrf-exempt
  - call: pyramid.config.Configurator.add_view
    route: {style: pyramid, handler: 0|view, methods: request_method}

  - read:
      - webob.Request.{GET,POST,params,matchdict,subpath,headers,body,text,body_file}
      - webob.Request.{path_info,path_qs,query_string,url,referer,referrer,user_agent}
    source: remote
  - read: webob.Request.{json,json_body}
    source: remote
    marks: structured
  - read: webob.Request.cookies
    source: remote
    marks: cookie
  - read: webob.Request.{authenticated_userid,identity}
    source: identity
  - read: webob.Request.session
    source: identity
    returns: web.Session
  - read: webob.Request.response
    returns: webob.Response
  - read: webob.Request.dbsession
    returns: sqlalchemy.orm.Session
  - call: webob.Request.{route_url,route_path,resource_url,static_url}
    flow: none

  - call: webob.Response
    unless: {4|content_type: {matches: "^(?!.*(html|svg))"}}
    sink: {xss: 0|body|text}
  - call: webob.Response
    sink: {response: 0|body|text|json|json_body}
  - call: pyramid.response.FileResponse
    sink: {path-traversal: 0|path}
  - call: webob.exc.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect,PermanentRedirect}
    sink: {open-redirect: 0|location}
  - call: webob.exc.HTTP{BadRequest,Unauthorized,Forbidden,NotFound}
    roles: rejects
    flow: none
  - call: pyramid.renderers.{render,render_to_response}
    render: {template: 0|renderer_name, variables: 1|value}
    flow: none
  - call: [pyramid.session.SignedCookieSessionFactory, pyramid.authentication.AuthTktAuthenticationPolicy]
    sink: {hardcoded-credential: 0|secret}
