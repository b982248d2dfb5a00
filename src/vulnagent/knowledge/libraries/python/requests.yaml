library: Requests

aliases:
  requests.{api,sessions,models}: requests
  requests.session: requests.Session

rows:
  - call: requests{,.Session}.{get,post,put,patch,delete,head,options}
    sink: {ssrf: 0|url, hardcoded-credential: "auth[1]"}
    flow: part
    flow_from: 0|url
    marks: indirect
  - call: requests.{request,Session.request,Request}
    sink: {ssrf: 1|url, hardcoded-credential: "auth[1]"}
    flow: part
    flow_from: 1|url
    marks: indirect
  - call: requests{,.Session}.{get,post,put,patch,delete,head,options,request,send}
    when: {verify: false}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: requests.Session.verify=
    when: {0: false}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: requests.auth.{HTTPBasicAuth,HTTPDigestAuth,HTTPProxyAuth}
    sink: {hardcoded-credential: 1|password}
