library: io, bufio and net
language: go

aliases:
  ioutil.{ReadAll,NopCloser}: io.ReadAll
  net.{TCPConn,UDPConn,UnixConn,PacketConn}: net.Conn
  net.TCPListener: net.Listener

rows:
  - {call: "io.{ReadAll,LimitReader,TeeReader}", flow: whole, flow_from: 0}
  - {call: [io.NopCloser, "bufio.NewWriter{,Size}", "compress/gzip.NewWriter{,Level}"], effect: first}
  - {call: io.MultiReader, flow: part}
  - {call: "io.{ReadFull,ReadAtLeast}", effect: fill, into: 1, flow: part, flow_from: 0}
  - {call: "*.Read", effect: fill, into: 0, flow: part, flow_from: self}
  - {call: "*.Close", flow: none}
  - {call: "bufio.New{Reader,ReaderSize,Scanner}", flow: whole, flow_from: 0, returns: bufio.Reader}
  - {call: "bufio.Reader.{Text,Bytes,ReadString,ReadBytes,ReadLine,Peek}", flow: part, flow_from: self}
  - {call: "bufio.Reader.{Scan,Err,Split,Buffer}", flow: none}
  - {call: bufio.Reader.Read, effect: fill, into: 0, flow: part, flow_from: self}

  - {call: ["net.Listen{,TCP,Unix}", tls.Listen], returns: net.Listener, flow: none}
  - {call: "net.Listener.Accept{,TCP}", returns: net.Conn, source: remote}
  - {call: "net.Listen{Packet,UDP}", returns: net.Conn, flow: none}
  - {call: "net.Conn.{Read,ReadFrom,ReadFromUDP}", effect: fill, into: 0, source: remote}
  - {call: "net.Conn.{Write,Close,RemoteAddr,LocalAddr}", flow: none}
  - {call: "net.{Dial,DialTimeout,Dialer.Dial}", sink: {ssrf: 1}}
  - {call: net.Dialer.DialContext, sink: {ssrf: 2}}
  - {call: net.JoinHostPort, operator: concat, as: [0, {constant: ":"}, 1]}
  - {call: net.SplitHostPort, flow: whole, returns: "strings.<cut>"}

  # Only a message's head is at stake, which ends at its first empty line.
  - {call: net/smtp.SendMail, when: {4: {matches: '\A(?:[^\r\n\x00]+\r?\n|[^\r\n]*\x00[^\r\n]*\r?\n)*?[\w-]+:[^\r\n]*\x00'}}, sink: {header-injection: 4}, about: 4}
  - {call: net/smtp.PlainAuth, sink: {hardcoded-credential: 2}}
  - {call: "{gopkg.in/gomail.v2,gopkg.in/mail.v2}.NewDialer", sink: {hardcoded-credential: 3}}
  - {call: net/mail.ParseAddress, flow: whole, sanitises: header-injection}
