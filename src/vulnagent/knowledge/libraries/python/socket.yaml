library: Sockets

extends:
  socketserver.{Stream,Datagram}RequestHandler: socketserver.BaseRequestHandler

styles:
  socketserver:
    bases: socketserver.{Base,Stream,Datagram}RequestHandler
    methods: handle
  websockets:
    leading: websockets.<connection>

rows:
  - read: socketserver.BaseRequestHandler.request
    returns: socket.socket
  - read: socketserver.{Stream,Datagram}RequestHandler.rfile
    source: remote
  - call: socket.socket.accept
    elements: socket.socket
  - call: [socket.socket.recv, socket.socket.recvfrom, socket.socket.recvmsg, socket.socket.makefile]
    source: remote
    roles: uses
  - call: socket.socket.{send,sendall,sendto}
    roles: uses
    flow: none
  - call: socket.socket.close
    roles: closes
  - call: socket.{create_connection,create_server}
    returns: socket.socket
  - call: [socket.create_connection, socket.socket.connect, socket.socket.connect_ex]
    sink: {ssrf: "0|address[0]"}
  - call: socket.gethostbyname
    flow: whole
    sanitises: [command-injection, argument-injection, sql-injection, xss, path-traversal]
  - {call: socket.getaddrinfo, flow: whole, flow_from: 0|host, marks: address}
  - call: socket.{inet_aton,inet_pton}
    flow: none
  # inet_aton is no check: it accepts any text after an address and a space.
  - call: socket.inet_pton
    guard: {of: 1, passes: returns, clears: [command-injection, argument-injection, sql-injection, xss]}

  - call: websockets.{serve,server.serve,asyncio.server.serve,sync.server.serve}
    route: {style: websockets, handler: 0|handler}
  - call: websockets.<connection>.recv
    source: remote
