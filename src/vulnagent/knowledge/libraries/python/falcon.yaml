library: Falcon

aliases:
  falcon.{asgi,request,response,errors,redirects}: falcon
  falcon.API: falcon.App

extends:
  falcon.Response: web.Headers

styles:
  falcon:
    leading: [falcon.Request, falcon.Response]
    others: input
    methods: on_*
    signature: [req|request, resp|response]
    imports: falcon

rows:
  - call: falcon.App.add_route
    route: {style: falcon, path: 0|uri_template, handler: 1|resource}
  - read:
      - falcon.Request.{params,headers,query_string,path,uri,url,relative_uri}
      - falcon.Request.{stream,bounded_stream,auth,user_agent,referer}
    source: remote
  - call: falcon.Request.{get_param,get_param_as_list,get_header}
    source: remote
  - read: falcon.Request.media
    source: remote
    marks: structured
  - call: falcon.Request.{get_media,get_param_as_json}
    source: remote
    marks: structured
  - read: falcon.Request.cookies
    source: remote
    marks: cookie
  - read: falcon.Request.env
    returns: wsgi.Environ

  # A response is JSON unless it says otherwise.
  - call: falcon.Response.content_type=
    set: {content_type: 0}
  - call: falcon.Response.{text,body,data,media}=
    sink: {response: 0}
  - call: falcon.Response.{text,body,data}=
    when: {self#content_type: {matches: html}}
    sink: {xss: 0}
  - call: falcon.Response.{text,body,data}=
    when: {self#content_type: {is: falcon.MEDIA_HTML}}
    sink: {xss: 0}
  - call: falcon.Response.set_cookie
    when: {secure: false}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: falcon.Response.set_cookie
    when: {http_only: false}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag
  - call: falcon.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect,PermanentRedirect}
    sink: {open-redirect: 0|location}
  - call: falcon.HTTP{Error,BadRequest,Unauthorized,Forbidden,NotFound,InternalServerError}
    roles: rejects
    sink: {response: [title, description]}
  - call: falcon.Response.{text,body,data}=
    set: {body: 0}
  - call: falcon.Response.content_type=
    when: {0: {matches: html}}
    sink: {xss: self#body}
