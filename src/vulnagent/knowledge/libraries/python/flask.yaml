library: Flask and Quart

aliases:
  quart: flask
  quart.Quart: flask.Flask
  quart.websocket: flask.Websocket
  flask.app.Flask: flask.Flask
  flask.blueprints.Blueprint: flask.Blueprint
  flask.globals: flask
  flask.helpers: flask
  flask.templating: flask
  flask.wrappers: flask
  flask.json.jsonify: flask.jsonify
  flask.json.loads: json.loads
  flask.json.dumps: json.dumps
  flask.current_app: flask.Flask
  flask.request: flask.Request
  flask.escape: markupsafe.escape
  flask.Markup: markupsafe.Markup
  flask.Flask.response_class: flask.Response

extends:
  flask.Blueprint: flask.Flask
  flask.Response: web.Response
  flask.session: web.Session
  flask.Websocket: flask.Request

applications: flask.Flask

styles:
  flask:
    others: path
    responds: flask.<return>
    bases: flask.views.{View,MethodView}
    methods: [get, post, put, patch, delete, dispatch_request]
  flask-hook:
    responds: flask.<return>
  flask-after:
    leading: flask.Response
  flask-error:
    leading: flask.<error>
    responds: flask.<return>

settings:
  - names: [DEBUG, FLASK_DEBUG]
    value: true
    misuse: debug-mode
    note: debug mode is on
  - names: [SESSION_COOKIE_SECURE, REMEMBER_COOKIE_SECURE]
    value: false
    misuse: cookie-not-secure
    note: the session cookie lacks the Secure flag
  - names: [SESSION_COOKIE_HTTPONLY, REMEMBER_COOKIE_HTTPONLY]
    value: false
    misuse: cookie-not-httponly
    note: the session cookie lacks the HttpOnly flag

rows:
  - call: flask.Flask.{route,get,post,put,patch,delete,websocket}
    route: {style: flask, path: 0|rule, methods: methods}
  - call: flask.Flask.add_url_rule
    route: {style: flask, handler: 2|view_func, path: 0|rule, methods: methods}
  - call: flask.views.{View,MethodView}.as_view
    returns: owner
  - call: flask.Flask.{before_request,before_app_request}
    route: {style: flask-hook, handler: 0|f, hook: true}
  - call: flask.Flask.{after_request,after_app_request}
    route: {style: flask-after, handler: 0|f, hook: true}
  - call: flask.Flask.{errorhandler,app_errorhandler,register_error_handler}
    route: {style: flask-error, handler: 1|f, hook: true}

  - read:
      - flask.Request.{args,form,values,headers,data,stream,query_string,view_args,authorization}
      - flask.Request.{referrer,origin,user_agent,content_type,mimetype,access_route}
    source: remote
  - read: flask.Request.path
    source: remote
    sanitises: open-redirect
    marks: route
  - read: flask.Request.{url,base_url,full_path}
    source: remote
    sanitises: open-redirect
  - read: flask.Request.cookies
    source: remote
    marks: cookie
  - read: flask.Request.json
    source: remote
    marks: structured
  - call: [flask.Request.get_json, flask.Websocket.receive_json]
    source: remote
    marks: structured
  - call: [flask.Request.get_data, flask.Websocket.receive]
    source: remote
  - read: flask.Request.files
    source: remote
    returns: werkzeug.<uploads>
    elements: werkzeug.datastructures.FileStorage
  - read: flask.Request.environ
    returns: wsgi.Environ
  - call: flask.Request.{args,form,values,headers,cookies}.{get,getlist}
    when: {2|type: {is: [builtins.int, builtins.float, builtins.bool, uuid.UUID]}}
    flow: part
    sanitises: all
  - read: [flask.session, "flask.g.{user,current_user,user_id}"]
    source: identity

  # A view may return text, or a tuple that starts with it. A map or a list is sent as JSON.
  - call: flask.<return>
    sink: {response: 0}
  - call: flask.<return>
    sink: {xss: "0[top]"}
    without: structured
  - call: flask.<return>
    when: {0: {is: tuple}}
    unless:
      0[1][Content-Type]: &not-html {matches: "^(?!.*(html|svg))"}
      0[2][Content-Type]: *not-html
    sink: {xss: "0[0][top]"}
    without: structured
  - call: flask.<return>
    sink: {open-redirect: ["0[1][Location]", "0[2][Location]"]}
    when: {0: {is: tuple}}
  - call: [flask.make_response, flask.Flask.make_response, flask.Response]
    sink: {response: 0|response}
    returns: flask.Response
  - call: [flask.make_response, flask.Flask.make_response, flask.Response]
    unless:
      3|mimetype: *not-html
      4|content_type: *not-html
      1[Content-Type]: *not-html
      2|headers[Content-Type]: *not-html
    sink: {xss: "0|response[top]"}
    without: structured
  - call: [flask.make_response, flask.Flask.make_response]
    when: {0: {is: tuple}}
    unless: {"0[1][Content-Type]": *not-html, "0[2][Content-Type]": *not-html}
    sink: {xss: "0[0][top]"}
    without: structured
  - call: flask.Response.{set_data,data=}
    sink: {xss: 0}
  - call: flask.Response.location=
    sink: {open-redirect: 0}
  - call: flask.jsonify
    sink: {response: "*"}
    returns: flask.Response
  - call: flask.flash
    sink: {response: 0|message}
  - call: flask.redirect
    sink: {open-redirect: 0|location}
    returns: flask.Response
  - call: [flask.url_for, flask.Flask.url_for]
    flow: none
  - call: flask.abort
    effect: never-returns
    roles: rejects
    sink: {response: 1|description}

  - call: flask.send_file
    unless: {0|path_or_file: {is: "io.*"}}
    sink: {path-traversal: 0|path_or_file|filename_or_fp}
  # The file's name is joined safely. The folder is not checked.
  - call: flask.send_from_directory
    sink: {path-traversal: 0|directory}
  - call: [flask.send_file, flask.send_from_directory, flask.Flask.send_static_file]
    returns: flask.Response
    flow: none
  - call: flask.Flask.{open_resource,open_instance_resource}
    sink: {path-traversal: 0|resource}

  - call: flask.{render_template,stream_template}
    render: {template: 0|template_name_or_list, variables: "**", escapes: by-extension}
    flow: none
  - call: flask.{render_template_string,stream_template_string}
    sink: {template-injection: 0|source}
  - call: flask.{render_template_string,stream_template_string}
    when: {0|source: {matches: '\|\s*safe\b|autoescape\s+[Ff]alse'}}
    sink: {xss: "**"}
  - read: flask.Flask.jinja_env
    returns: flask.<jinja>
  - call: flask.<jinja>.from_string
    sink: {template-injection: 0|source}
    returns: flask.<template>
  - call: flask.<template>.render
    sanitises: xss
  - call: flask.<jinja>.autoescape=
    when: {0: false}
    misuse: autoescape-off
    note: templates no longer escape what they print

  - read: flask.Flask.logger
    returns: logging.Logger
  - call: flask.Flask.secret_key=
    sink: {hardcoded-credential: 0}
  - call: flask.Flask.run
    when: {2|debug: true}
    misuse: debug-mode
    note: the development server runs with its debugger on
  - call: flask.Flask.debug=
    when: {0: true}
    misuse: debug-mode
    note: debug mode is on
