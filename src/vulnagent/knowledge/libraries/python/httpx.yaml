library: HTTPX

aliases:
  httpx.AsyncClient: httpx.Client
  httpx.AsyncHTTPTransport: httpx.HTTPTransport

rows:
  - call: httpx.Client
    sink: {ssrf: base_url, hardcoded-credential: "auth[1]"}
  # An absolute URL overrides the client's base URL.
  - call: httpx{,.Client}.{get,post,put,patch,delete,head,options}
    sink: {ssrf: 0|url, hardcoded-credential: "auth[1]"}
    flow: part
    flow_from: 0|url
    marks: indirect
  - call: ["httpx{,.Client}.{request,stream}", httpx.Request, httpx.Client.build_request]
    sink: {ssrf: 1|url}
    flow: part
    flow_from: 1|url
    marks: indirect
  - call: httpx.{Client,HTTPTransport,get,post,put,patch,delete,head,options,request,stream}
    when: {verify: false}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: httpx.{BasicAuth,DigestAuth}
    sink: {hardcoded-credential: 1|password}
  - call: httpx.Client.{close,aclose}
    roles: closes
  - call: httpx.Client.{get,post,put,patch,delete,request,stream,send}
    roles: uses
