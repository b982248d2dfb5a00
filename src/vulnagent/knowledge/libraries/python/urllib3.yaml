library: urllib3, httplib2 and PycURL

extends:
  urllib3.ProxyManager: urllib3.PoolManager

rows:
  - call: urllib3.{request,PoolManager.request,PoolManager.urlopen}
    sink: {ssrf: 1|url}
    flow: part
    flow_from: 1|url
    marks: indirect
  - call: urllib3.{HTTPConnectionPool,HTTPSConnectionPool,connection_from_url}
    sink: {ssrf: 0|host|url}
  - call: &pool urllib3.{PoolManager,ProxyManager,HTTPSConnectionPool}
    when: {cert_reqs: [CERT_NONE, NONE]}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: *pool
    when: {cert_reqs: {is: ssl.CERT_NONE}}
    misuse: tls-check-off
    note: the server's certificate is not checked

  - call: httplib2.Http.request
    sink: {ssrf: 0|uri}
  - call: httplib2.Http
    when: {disable_ssl_certificate_validation: true}
    misuse: tls-check-off
    note: the server's certificate is not checked

  - call: pycurl.Curl.setopt
    when: {0: {is: "pycurl{,.Curl}.URL"}}
    sink: {ssrf: 1}
  - call: pycurl.Curl.setopt
    when: {0: {is: "pycurl{,.Curl}.SSL_VERIFY{PEER,HOST}"}, 1: [0, false]}
    misuse: tls-check-off
    note: the server's certificate is not checked
