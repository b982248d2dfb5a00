library: ssl

aliases:
  ssl.VerifyMode: ssl

rows:
  - call: ssl.{create_default_context,_create_unverified_context}
    returns: ssl.SSLContext
  - call: ssl._create_unverified_context
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: ssl._create_default_https_context=
    when: {0: {is: ssl._create_unverified_context}}
    misuse: tls-check-off
    note: no HTTPS certificate is checked from here on
  - call: ssl.SSLContext.verify_mode=
    when: {0: {is: ssl.CERT_NONE}}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: ssl.SSLContext.check_hostname=
    when: {0: false}
    misuse: tls-check-off
    note: the certificate's host name is not checked
  - call: ssl.wrap_socket
    when: {cert_reqs: {is: ssl.CERT_NONE}}
    unless: {server_side: true}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: ssl.{SSLContext,wrap_socket}
    when: {0|protocol|ssl_version: {is: "ssl.PROTOCOL_{SSLv2,SSLv3,TLSv1,TLSv1_1}"}}
    misuse: weak-cipher
    note: this protocol version is broken
  - call: [ssl.wrap_socket, ssl.SSLContext.wrap_socket]
    returns: socket.socket
