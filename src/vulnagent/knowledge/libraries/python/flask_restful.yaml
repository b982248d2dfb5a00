library: Flask-RESTful, Flask-RESTX and Flask-SocketIO

aliases:
  flask_restx: flask_restful
  flask_restplus: flask_restful
  flask_restful.request: flask.Request
  flask_restful.abort: flask.abort
  flask_restful.Api.abort: flask.abort

extends:
  flask_restful.Namespace: flask_restful.Api

styles:
  flask-restful:
    others: path
    responds: web.<json>
    bases: flask_restful.Resource
    methods: [get, post, put, patch, delete]
  flask-socketio:
    others: input
    structured: true

rows:
  - call: flask_restful.Api.add_resource
    route: {style: flask-restful, handler: 0|resource, path: 1}
  - call: flask_restful.Api.{route,resource}
    route: {style: flask-restful, path: 0}
  - call: flask_restful.Api.namespace
    returns: flask_restful.Namespace
  - call: [flask_restful.Api.parser, "flask_restful.reqparse.RequestParser.{copy,add_argument}"]
    returns: flask_restful.reqparse.RequestParser
  - call: flask_restful.reqparse.RequestParser.parse_args
    source: remote
    sanitises: mass-assignment
  - read: flask_restful.Api.payload
    source: remote
    marks: structured

  - call: flask_socketio.SocketIO.{on,on_event}
    route: {style: flask-socketio, handler: 1|handler}
  - call: flask_socketio.SocketIO.run
    when: {debug: true}
    misuse: debug-mode
    note: the development server runs with its debugger on
  - call: flask_socketio.SocketIO
    when: {cors_allowed_origins: "*"}
    misuse: permissive-cors
    note: every origin may open a socket
