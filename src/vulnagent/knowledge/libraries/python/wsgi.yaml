library: WSGI and CGI

aliases:
  cgi.{parse_qs,parse_qsl}: urllib.parse.parse_qs

styles:
  wsgi:
    leading: [wsgi.Environ, wsgi.start_response]
    signature: [environ|env, start_response]
    responds: wsgi.<return>

rows:
  - call: wsgi.Environ.{[],get}
    when:
      0: {matches: '^(HTTP_(?!COOKIE$|HOST$)|QUERY_STRING|PATH_INFO|REQUEST_URI|RAW_URI|CONTENT_TYPE|wsgi\.input)'}
    source: remote
  - call: wsgi.Environ.{[],get}
    when: {0: HTTP_COOKIE}
    source: remote
    marks: cookie
  - call: wsgi.start_response
    sink: {header-injection: [0, 1]}
  - call: wsgi.<return>
    sink: {xss: 0}
  - call: wsgiref.util.{request_uri,shift_path_info}
    source: remote
  - call: wsgiref.headers.Headers.{[]=,add_header,setdefault}
    sink: {header-injection: "*"}

  - call: cgi.{FieldStorage,parse,parse_multipart}
    source: remote
  - call: cgi.escape
    flow: whole
    sanitises: xss
  - call: cgitb.enable
    unless: {0|display: [0, false]}
    misuse: debug-mode
    note: errors are answered with a stack trace

  # Nearly every framework that has `@app.route` follows Flask.
  - call: "*.route"
    when: {0: {matches: ^/}}
    route: {style: flask, path: 0, methods: methods}
