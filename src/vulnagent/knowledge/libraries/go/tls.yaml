library: crypto/tls
language: go

aliases:
  crypto/tls: tls

rows:
  # A value that can also be false is the user's choice.
  - {call: tls.Config, when: {InsecureSkipVerify: true}, unless: {InsecureSkipVerify: &optional {truthy: false}, VerifyPeerCertificate|VerifyConnection: {given: true}}, misuse: tls-check-off, note: &unchecked "the server's certificate is not checked"}
  - {call: "{tls.Config,*}.InsecureSkipVerify=", when: {0: true}, unless: {0: *optional}, misuse: tls-check-off, note: *unchecked}
  - call: tls.Config
    when: {MinVersion|MaxVersion: &outdated {is: "tls.Version{SSL30,TLS10,TLS11}"}}
    misuse: weak-cipher
    note: &broken this protocol version is broken
  - {call: tls.Config.MinVersion=, when: {0: *outdated}, misuse: weak-cipher, note: *broken}
  - {call: tls.Dial, sink: {ssrf: 1}}
