library: Gorilla's, x/net's and Coder's WebSockets
language: go

aliases:
  "{github.com/gorilla/websocket,golang.org/x/net/websocket,nhooyr.io/websocket,github.com/coder/websocket}": websocket

rows:
  - {call: [websocket.Upgrader.Upgrade, websocket.Accept], returns: websocket.Conn, flow: none}
  - {call: "websocket.Conn.{ReadMessage,NextReader}", returns: "websocket.<message>", flow: none}
  - {call: websocket.Conn.Read, returns: "websocket.<message>", flow: none}
  - {read: "websocket.<message>.<1>", source: remote}
  - {call: websocket.Conn.ReadJSON, effect: fill, into: 0, source: remote, marks: structured}
  - {call: "websocket.{Message,JSON}.Receive", effect: fill, into: 1, source: remote}
  - {call: "websocket.{DefaultDialer,Dialer}.Dial", sink: {ssrf: 0}}
  - call: websocket.Upgrader
    when: {"CheckOrigin[()]": true}
    unless: {"CheckOrigin[()]": {truthy: false}}
    misuse: csrf-off
    note: &any any site can open this WebSocket with the user's cookies
  - {call: websocket.Upgrader.CheckOrigin=, when: {"0[()]": true}, unless: {"0[()]": {truthy: false}}, misuse: csrf-off, note: *any}
  - {call: websocket.AcceptOptions, when: {InsecureSkipVerify: true}, misuse: csrf-off, note: *any}
