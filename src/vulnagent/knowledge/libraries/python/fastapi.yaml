library: FastAPI

aliases:
  fastapi.applications: fastapi
  fastapi.routing: fastapi
  fastapi.params: fastapi
  fastapi.param_functions: fastapi
  fastapi.Request: starlette.requests.Request
  fastapi.Response: starlette.responses.Response
  fastapi.WebSocket: starlette.websockets.WebSocket
  fastapi.UploadFile: starlette.datastructures.UploadFile
  fastapi.BackgroundTasks: starlette.background.BackgroundTasks
  fastapi.HTTPException: starlette.exceptions.HTTPException
  fastapi.exceptions.HTTPException: starlette.exceptions.HTTPException
  fastapi.concurrency: starlette.concurrency
  fastapi.middleware: starlette.middleware
  fastapi.requests: starlette.requests
  fastapi.responses: starlette.responses
  fastapi.templating: starlette.templating
  fastapi.websockets: starlette.websockets

extends:
  fastapi.FastAPI: starlette.applications.Starlette
  fastapi.APIRouter: fastapi.FastAPI

applications: fastapi.FastAPI

styles:
  fastapi:
    others: input
    structured: true
    injectors: fastapi.{Depends,Security}
    responds: web.<json>
  fastapi-html:
    others: input
    structured: true
    injectors: fastapi.{Depends,Security}
    responds: web.<page>
  fastapi-redirect:
    others: input
    injectors: fastapi.{Depends,Security}
    responds: starlette.responses.RedirectResponse
  fastapi-file:
    others: input
    injectors: fastapi.{Depends,Security}
    responds: starlette.responses.FileResponse

rows:
  - call: fastapi.{FastAPI,APIRouter}
    keep: {dependencies: dependencies}
  - call: &operation fastapi.FastAPI.{get,post,put,patch,delete,api_route,websocket}
    when: {response_class: &html {is: starlette.responses.HTMLResponse}}
    route: {style: fastapi-html, path: 0|path, methods: methods, guards: dependencies}
  - call: *operation
    when: {response_class: {is: starlette.responses.RedirectResponse}}
    route: {style: fastapi-redirect, path: 0|path, methods: methods, guards: dependencies}
  - call: *operation
    when: {response_class: {is: starlette.responses.FileResponse}}
    route: {style: fastapi-file, path: 0|path, methods: methods, guards: dependencies}
  - call: *operation
    when: {dependencies: {given: true}}
    unless:
      response_class: &not-json
        is: [starlette.responses.HTMLResponse, starlette.responses.RedirectResponse, starlette.responses.FileResponse]
    route: {style: fastapi, path: 0|path, methods: methods, guards: dependencies}
  - call: *operation
    unless: {dependencies: {given: true}, response_class: *not-json}
    route: {style: fastapi, path: 0|path, methods: methods, guards: self#dependencies}
  - call: fastapi.FastAPI.add_api_route
    when: {response_class: *html}
    route: {style: fastapi-html, path: 0|path, handler: 1|endpoint, methods: methods, guards: dependencies}
  - call: fastapi.FastAPI.{add_api_route,add_api_websocket_route}
    unless: {response_class: *html}
    route: {style: fastapi, path: 0|path, handler: 1|endpoint, methods: methods, guards: dependencies}

  - call: fastapi.security.{OAuth2PasswordBearer,OAuth2AuthorizationCodeBearer,HTTPBearer,HTTPBasic}
    roles: authenticates
  - call: fastapi.security.{APIKeyHeader,APIKeyQuery,APIKeyCookie}
    roles: authenticates
  - read:
      - fastapi.security.{OAuth2PasswordRequestForm,HTTPBasicCredentials}.{username,password}
      - fastapi.security.HTTPAuthorizationCredentials.credentials
    source: remote
  - call: fastapi.encoders.jsonable_encoder
    flow: whole
