library: Flask

aliases:
  quart: flask
  quart.Quart: flask.Flask
  flask.app.Flask: flask.Flask
  flask.blueprints.Blueprint: flask.Blueprint
  flask.globals: flask
  flask.helpers: flask
  flask.templating: flask
  flask.wrappers: flask
  flask.json.jsonify: flask.jsonify
  flask.current_app: flask.Flask
  flask.request: flask.Request

extends:
  flask.Blueprint: flask.Flask

styles:
  flask:
    others: path
    responds: flask.<return>
    bases: flask.views.{View,MethodView}
    methods: [get, post, put, patch, delete, dispatch_request]

rows:
  - call: flask.Flask.{route,get,post,put,patch,delete}
    route: {style: flask, path: 0|rule, methods: methods}
  - call: flask.Flask.add_url_rule
    route: {style: flask, handler: 2|view_func, path: 0|rule, methods: methods}

  - read: flask.Request.{args,form,values,headers,data,url,path,full_path,query_string,referrer,view_args}
    source: remote
  - read: flask.Request.cookies
    source: remote
    marks: cookie
  - read: flask.Request.json
    source: remote
    marks: structured
  - call: flask.Request.get_json
    source: remote
    marks: structured

  # A view may return text, or a tuple that starts with it. A map or a list is sent as JSON.
  - call: flask.<return>
    sink: {xss: "0[top]", response: 0}
    without: structured
  - call: flask.<return>
    when: {0: {is: tuple}}
    sink: {xss: "0[0][top]"}
    without: structured
  - call: flask.jsonify
    sink: {response: "*"}
    returns: flask.Response
  - call: flask.redirect
    sink: {open-redirect: 0|location}
    returns: flask.Response
  - call: flask.Response.set_cookie
    unless: {secure: {truthy: true}}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: flask.render_template
    render: {template: 0|template_name_or_list, variables: "**", escapes: by-extension}
    flow: none
  - call: flask.render_template_string
    sink: {template-injection: 0|source}
  - call: flask.session.[]=
    sink: {session-trust: "*"}
  - call: flask.abort
    effect: never-returns
    roles: rejects
  - call: flask.Flask.run
    when: {debug: true}
    misuse: debug-mode
    note: the development server runs with its debugger on
