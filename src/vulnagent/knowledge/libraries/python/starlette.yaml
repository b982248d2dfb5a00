library: Starlette

aliases:
  starlette.requests.HTTPConnection: starlette.requests.Request

extends:
  starlette.responses.Response: web.Response
  starlette.websockets.WebSocket: starlette.requests.Request
  starlette.routing.Router: starlette.applications.Starlette

styles:
  starlette:
    leading: starlette.requests.Request
    bases: starlette.endpoints.HTTPEndpoint
    methods: [get, post, put, patch, delete]
  starlette-websocket:
    leading: [starlette.websockets.WebSocket, input]
    bases: starlette.endpoints.WebSocketEndpoint
    methods: on_receive

rows:
  - call: [starlette.routing.Route, "starlette.applications.Starlette.{route,add_route}"]
    route: {style: starlette, path: 0|path, handler: 1|endpoint|route, methods: methods}
  - call: [starlette.routing.WebSocketRoute, "starlette.applications.Starlette.{websocket_route,add_websocket_route}"]
    route: {style: starlette-websocket, path: 0|path, handler: 1|endpoint|route}
  - call: starlette.applications.Starlette.{middleware,exception_handler,add_exception_handler}
    route: {style: starlette, handler: 1|handler, hook: true}
  - call: starlette.authentication.requires
    roles: authorises

  - read:
      - starlette.requests.Request.{query_params,path_params,headers}
      - starlette.requests.Request.url.{path,query}
      - starlette.datastructures.UploadFile.{filename,file,content_type,headers}
    source: remote
  - read: starlette.requests.Request.cookies
    source: remote
    marks: cookie
  - call:
      - starlette.requests.Request.{body,form,stream}
      - starlette.websockets.WebSocket.{receive,receive_text,receive_bytes,iter_text,iter_bytes}
      - starlette.datastructures.UploadFile.read
    source: remote
  - call: [starlette.requests.Request.json, "starlette.websockets.WebSocket.{receive_json,iter_json}"]
    source: remote
    marks: structured
  - read: starlette.requests.Request.session
    source: identity
    returns: web.Session
  - read: starlette.requests.Request.{user,auth,state.user,state.user_id}
    source: identity
  - call: [starlette.requests.Request.url_for, starlette.applications.Starlette.url_path_for]
    flow: none

  - call: starlette.responses.HTMLResponse
    sink: {xss: 0|content}
    returns: starlette.responses.Response
  - call: starlette.responses.{,PlainText,JSON,ORJSON,UJSON,Streaming}Response
    sink: {response: 0|content}
    returns: starlette.responses.Response
  - call: starlette.responses.{Response,StreamingResponse}
    when: {3|media_type: {matches: html|svg}}
    sink: {xss: 0|content}
  - call: starlette.responses.RedirectResponse
    sink: {open-redirect: 0|url}
    returns: starlette.responses.Response
  - call: starlette.responses.FileResponse
    sink: {path-traversal: 0|path}
    returns: starlette.responses.Response
  - call: starlette.websockets.WebSocket.{send_text,send_bytes,send_json}
    sink: {response: 0|data}
  - call: starlette.exceptions.HTTPException
    roles: rejects
    sink: {response: 1|detail}

  # The request comes first in the current signature, and the template's name in the older one.
  - call: starlette.templating.Jinja2Templates
    keep: {autoescape: autoescape}
  - call: starlette.templating.Jinja2Templates.TemplateResponse
    when: {0: {is: str}}
    render: {template: 0, variables: 1|context, escapes_if: self#autoescape}
  - call: starlette.templating.Jinja2Templates.TemplateResponse
    unless: {0: {is: str}}
    render: {template: 1|name, variables: 2|context, escapes_if: self#autoescape}
  - call: starlette.templating.Jinja2Templates.TemplateResponse
    returns: starlette.responses.Response
    flow: none
  - read: starlette.templating.Jinja2Templates.env
    returns: jinja2.Environment

  - call: &middleware [starlette.applications.Starlette.add_middleware, starlette.middleware.Middleware]
    when: {0: {is: starlette.middleware.cors.CORSMiddleware}, allow_origins: {contains: "*"}}
    misuse: permissive-cors
    note: every origin may read the responses
  - call: *middleware
    when: {0: {is: starlette.middleware.cors.CORSMiddleware}, allow_origin_regex: [".*", "^.*$", "https?://.*"]}
    misuse: permissive-cors
    note: every origin may read the responses
  - call: starlette.middleware.cors.CORSMiddleware
    when: {1|allow_origins: {contains: "*"}}
    misuse: permissive-cors
    note: every origin may read the responses
  - call: *middleware
    sink: {hardcoded-credential: secret_key}
  - call: [starlette.applications.Starlette, fastapi.FastAPI]
    when: {debug: true}
    misuse: debug-mode
    note: errors are answered with a stack trace

  - call: starlette.background.{BackgroundTask,BackgroundTasks.add_task}
    callback: {function: 0|func, arguments: 1+, keywords: "**"}
  - call: starlette.concurrency.run_in_threadpool
    callback: {function: 0|func, arguments: 1+, keywords: "**"}
  - read: starlette.requests.Request.scope
    returns: starlette.<scope>
  - call: starlette.<scope>.{[],get}
    when: {0: [query_string, path, raw_path, headers, path_params]}
    source: remote
  - read: starlette.requests.Request.app
    returns: starlette.applications.Starlette
  - read: [starlette.applications.Starlette.state, starlette.requests.Request.state]
    returns: starlette.datastructures.State
