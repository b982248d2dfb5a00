library: cURL, sockets, Guzzle and PSR-7
language: php

aliases:
  GuzzleHttp.ClientInterface: GuzzleHttp.Client
  "{Slim.Http.Request,Slim.Http.ServerRequest,Slim.Psr7.Request}": Psr.Http.Message.ServerRequestInterface
  Slim.Routing.RouteCollectorProxy: Slim.App

styles:
  slim:
    leading: [Psr.Http.Message.ServerRequestInterface, Psr.Http.Message.ResponseInterface, input]

rows:
  - {read: builtins.CURLOPT_URL, constant: CURLOPT_URL}
  - {read: builtins.CURLOPT_SSL_VERIFYPEER, constant: CURLOPT_SSL_VERIFYPEER}
  - {read: builtins.CURLOPT_SSL_VERIFYHOST, constant: CURLOPT_SSL_VERIFYHOST}
  - call: builtins.{curl_init,get_headers,get_meta_tags,fsockopen,pfsockopen,stream_socket_client,ftp_connect}
    sink: {ssrf: 0}
  - {call: php.soapclient, sink: {ssrf: 0}}
  - {call: builtins.socket_connect, sink: {ssrf: 1}}
  - {call: builtins.curl_setopt, when: {1: CURLOPT_URL}, sink: {ssrf: 2}}
  - {call: builtins.curl_setopt_array, sink: {ssrf: "1[CURLOPT_URL]"}}
  - {call: "builtins.curl_{setopt,exec,getinfo,error,errno,close}", flow: none}
  - call: builtins.curl_setopt
    when: {1: [CURLOPT_SSL_VERIFYPEER, CURLOPT_SSL_VERIFYHOST], 2: false}
    <<: &unchecked {misuse: tls-check-off, note: the server's certificate is not checked}
  - {call: builtins.curl_setopt_array, when: {"1[CURLOPT_SSL_VERIFYPEER]": false}, <<: *unchecked}
  - {call: builtins.stream_context_create, when: {"0[ssl][verify_peer]": false}, <<: *unchecked}

  - {read: builtins.PHP_URL_HOST, constant: 1}
  - {call: builtins.parse_url, flow: part, flow_from: 0}
  - {call: builtins.parse_url, when: {1: 1}, marks: host}
  - {call: builtins.parse_url, unless: {1: {given: true}}, returns: php.<url>}
  - {call: "php.<url>.[]", flow: part, flow_from: self}
  - {call: "php.<url>.[]", when: {0: host}, flow: whole, flow_from: self, marks: host}
  - {call: builtins.gethostbyname, flow: part}

  - {call: GuzzleHttp.Client, returns: GuzzleHttp.Client, sink: {ssrf: "0[base_uri]"}}
  - {call: GuzzleHttp.Client, when: {"0[verify]": false}, <<: *unchecked}
  - call: &verbs GuzzleHttp.Client.{get,post,put,patch,delete,head}{,Async}
    sink: {ssrf: 0}
  - {call: *verbs, when: {"1[verify]": false}, <<: *unchecked}
  - call: [GuzzleHttp.Client.request, GuzzleHttp.Client.requestAsync, GuzzleHttp.Psr7.Request]
    sink: {ssrf: 1}
  - {call: GuzzleHttp.Client.request, when: {"2[verify]": false}, <<: *unchecked}

  - call: Psr.Http.Message.ServerRequestInterface.{getQueryParams,getParsedBody,getParams}
    source: remote
    marks: structured
  - call:
      - Psr.Http.Message.ServerRequestInterface.{getBody,getHeader,getHeaders,getHeaderLine}
      - Psr.Http.Message.ServerRequestInterface.{getParam,getQueryParam,getParsedBodyParam}
    source: remote
  - {call: Psr.Http.Message.ServerRequestInterface.getCookieParams, source: remote, marks: cookie}
  - {call: Psr.Http.Message.ResponseInterface.getBody, returns: Psr.Http.Message.<body>}
  - {call: "Psr.Http.Message.{<body>,ResponseInterface}.write", sink: {xss: 0}}
  - {call: "Psr.Http.Message.ResponseInterface.with{Header,Status}", returns: self, flow: none}
  - call: Psr.Http.Message.ResponseInterface.withHeader
    when: {0: {matches: "(?i)^location$"}}
    sink: {open-redirect: 1}
  - {call: Psr.Http.Message.ResponseInterface.withRedirect, sink: {open-redirect: 0}}
  - {call: [Slim.App, Slim.Factory.AppFactory.create], returns: Slim.App}
  - call: Slim.App.{get,post,put,patch,delete,any}
    route: {style: slim, path: 0, handler: 1}
