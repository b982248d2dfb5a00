library: CherryPy

extends:
  cherrypy.session: web.Session
  cherrypy.response.headers: web.Headers

styles:
  cherrypy:
    others: input
    responds: web.<page>

rows:
  - call: cherrypy.expose
    route: {style: cherrypy, handler: 0|func}
  - read: cherrypy.request.{params,headers,body,query_string,path_info}
    source: remote
  - read: cherrypy.request.json
    source: remote
    marks: structured
  - read: cherrypy.request.cookie
    source: remote
    marks: cookie
  - call: cherrypy.HTTPRedirect
    sink: {open-redirect: 0|urls}
  - call: cherrypy.{HTTPError,NotFound}
    roles: rejects
    sink: {response: 1|message}
  - call: cherrypy.lib.static.{serve_file,serve_download}
    sink: {path-traversal: 0|path}
  - call: cherrypy.log
    sink: {log: 0|msg}
