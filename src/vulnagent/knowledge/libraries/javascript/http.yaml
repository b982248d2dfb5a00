library: Node's http, net and url, and WebSockets
language: javascript

aliases:
  "{https,http2,spdy}": http
  http.Http2ServerRequest: http.IncomingMessage
  http.Http2ServerResponse: http.ServerResponse
  http.createSecureServer: http.createServer
  url.URL: builtins.URL
  url.URLSearchParams: builtins.URLSearchParams
  ws.WebSocketServer: ws.Server
  ws.WebSocket.Server: ws.Server
  tls.TLSSocket: net.Socket

styles:
  http:
    leading: [http.IncomingMessage, http.ServerResponse]
  socket:
    leading: net.<peer>
  websocket:
    leading: [ws.<peer>, http.IncomingMessage]

extends:
  net.<peer>: net.Socket
  socket.io.Socket: ws.<peer>
  url.Url: builtins.URL

rows:
  - call: [http.createServer, http.Server]
    route: {style: http, chain: 0+}
    returns: http.Server
  - call: http.Server.{on,once,addListener}
    when: {0: [request, checkContinue]}
    route: {style: http, handler: 1}

  - read: http.IncomingMessage.url
    source: remote
    marks: route
  - read: http.IncomingMessage.{headers,rawHeaders,trailers}
    source: remote
  # Frameworks and proxies usually check it.
  - {read: http.IncomingMessage.headers.host, flow: none}
  - call: "{http.IncomingMessage,net.<peer>}.{on,once,addListener}"
    when: {0: data}
    source: remote
  - call: ["{http.IncomingMessage,net.<peer>}.{read,each}", raw-body, "co-body{,.json,.form,.text}", "micro.{json,text}"]
    source: remote
    marks: structured

  - {read: http.ServerResponse.req, source: remote, returns: http.IncomingMessage}
  - call: http.ServerResponse.{write,end}
    sink: {xss: "0[top]"}
  - call: &header ["http.ServerResponse.{setHeader,appendHeader}", "express.Response.{set,header,append}"]
    returns: self
    flow: none
  - call: *header
    when: {0: {matches: "(?i)^location$"}}
    sink: {open-redirect: 1}
  - call: *header
    when: {0: &origin {matches: "(?i)^access-control-allow-origin$"}, 1: "*"}
    misuse: permissive-cors
    note: every origin may read the response
  - call: *header
    when: {0: *origin}
    sink: {permissive-cors: 1}
  - call: *header
    when: {0: &cookie {matches: "(?i)^set-cookie$"}, 1: {matches: "^\\w+=(?!.*(?i:secure))(?!.*;\\s*\\x00)"}}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: *header
    when: {0: *cookie, 1: {matches: "^\\w+=(?!.*(?i:httponly))(?!.*;\\s*\\x00)"}}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag
  - call: http.ServerResponse.writeHead
    sink: {open-redirect: ["1[Location]", "1[location]", "2[Location]"]}
    returns: self
  - call: http.ServerResponse.writeHead
    when: {"1[Access-Control-Allow-Origin]": "*"}
    misuse: permissive-cors
    note: every origin may read the response

  - call: ["{net,tls}.createServer", net.Server]
    route: {style: socket, chain: 0+}
    returns: net.Server
  - call: net.Server.{on,once}
    when: {0: [connection, secureConnection]}
    route: {style: socket, handler: 1}
  - call: ["{net,tls}.{connect,createConnection}", net.Socket.connect]
    sink: {ssrf: ["0[host]", "1[top]"]}
    returns: net.Socket
  - call: dgram.createSocket.{on,once}
    when: {0: message}
    source: remote
  - call: ip.isEqual
    operator: "=="
    as: [0, 1]

  - call: [socket.io, socket.io.Server, socket.io.listen, "ws.Server.{of,listen}"]
    returns: ws.Server
    flow: none
  - {read: ws.Server.sockets, returns: ws.Server}
  - call: ws.Server.{on,once}
    when: {0: [connection, connect]}
    route: {style: websocket, handler: 1}
  - call: ws.<peer>.{on,once}
    unless: {0: [close, error, disconnect, disconnecting, open, pong]}
    source: remote
    marks: structured
  - {read: ws.<peer>.handshake, source: remote}
  - {call: "ws.<peer>.{emit,send,join}", flow: none}

  - {call: "builtins.URL{,.parse}", flow: whole, returns: builtins.URL}
  - {call: url.parse, flow: whole, returns: url.Url}
  # An address that is absolute replaces the base's host.
  - call: [url.resolve]
    flow: whole
    marks: decoded
  - read: builtins.URL.{host,hostname,origin}
    flow: whole
    marks: host
    sanitises: path-traversal
  - {read: builtins.URL.href, flow: whole}
  - {read: builtins.URL.protocol, flow: part}
  # Both parsers encode markup. Only the newer one resolves `..`.
  - {read: ["builtins.URL.{pathname,search,hash}", "url.Url.{pathname,path}"], flow: part, sanitises: [ssrf, xss]}
  - {read: builtins.URL.pathname, sanitises: path-traversal}
  - {read: builtins.URL.query, flow: part, marks: decoded}
  - {read: builtins.URL.searchParams, flow: part, marks: decoded, returns: builtins.URLSearchParams}
  - {call: "builtins.URL.{toString,toJSON}", flow: whole}
  - {call: url.format, flow: whole}
  - {call: builtins.URLSearchParams, flow: whole, marks: decoded, returns: builtins.URLSearchParams}
  - {call: "builtins.URLSearchParams.{get,getAll}", effect: get}
  - {call: "builtins.URLSearchParams.{set,append,delete,has}", flow: none}
  - call: [builtins.URLSearchParams.toString, "{querystring,qs,query-string}.{stringify,escape,encode}"]
    flow: whole
    sanitises: [xss, dom-xss, header-injection, path-traversal, open-redirect, ssrf]
  - call: "{querystring,query-string,cookie}.{parse,decode,unescape}"
    flow: whole
    marks: decoded
  - {call: qs.parse, flow: whole, marks: [decoded, structured]}
