# Invented types that several frameworks extend or return.
library: Shared web types

rows:
  - call: web.<json>
    sink: {response: 0}
  # A map or a list is sent as JSON, and text as a page.
  - call: web.<page>
    sink: {xss: "0[top]"}
    without: structured
  - call: web.<page>
    sink: {response: 0}

  - read: web.Response.headers
    returns: web.Headers
  - call: web.Response.set_cookie
    unless: {6|secure: {truthy: true}, 1|value: ""}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: web.Response.set_cookie
    unless: {7|httponly|http_only: {truthy: true}, 1|value: ""}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag

  - call: &set-header web.Headers.{[]=,add,add_header,set,setdefault,append,set_header,append_header}
    when: {0: {matches: "(?i)^location$"}}
    sink: {open-redirect: 1}
  - call: *set-header
    when: {0: {matches: "(?i)^access-control-allow-origin$"}, 1: "*"}
    misuse: permissive-cors
    note: every origin may read the response

  - call: web.Session.{[],get,pop}
    source: identity
  - call: web.Session.{[]=,setdefault,update}
    sink: {session-trust: "*"}
  - call: *set-header
    when: {0: {matches: "(?i)^access-control-allow-origin$"}}
    sink: {permissive-cors: 1}
