library: urllib and http.client

aliases:
  urllib2: urllib.request
  urlparse: urllib.parse
  httplib: http.client
  six.moves.urllib: urllib
  requests.utils.{quote,requote_uri}: urllib.parse.quote
  requests.utils.unquote: urllib.parse.unquote
  urllib.urlopen: urllib.request.urlopen

extends:
  http.client.HTTPSConnection: http.client.HTTPConnection

rows:
  - call: urllib.request.Request
    flow: whole
    flow_from: 0|url
  - call: urllib.request.build_opener
    returns: urllib.request.OpenerDirector
  - call: urllib.request.{urlopen,urlretrieve,OpenerDirector.open,URLopener.open,FancyURLopener.open}
    sink: {ssrf: 0|url|fullurl}
    flow: part
    flow_from: 0|url|fullurl
    marks: indirect
  - call: urllib.request.urlretrieve
    sink: {path-traversal: 1|filename}
  - call: urllib.request.HTTPPasswordMgr{,WithDefaultRealm}.add_password
    sink: {hardcoded-credential: 3|passwd}
  - call: http.client.{HTTPConnection,HTTPSConnection}
    sink: {ssrf: 0|host}
  - call: http.client.HTTPConnection.{request,putrequest,getresponse}
    flow: none

  - call: urllib.parse.{urlparse,urlsplit}
    flow: whole
    flow_from: 0|url
    returns: urllib.parse.ParseResult
  - call: [httpx.URL, yarl.URL, urllib3.util.parse_url, urllib3.util.url.parse_url, furl.furl]
    flow: whole
    flow_from: 0
    returns: urllib.parse.ParseResult
  - read: urllib.parse.ParseResult.{netloc,hostname,host}
    flow: whole
    marks: host
  # Part of an address, and not the password of one of the application's users.
  - read: urllib.parse.ParseResult.password
    flow: part
    marks: indirect
  - call: urllib.parse.{urlunparse,urlunsplit,urldefrag,ParseResult.geturl}
    flow: whole
  - call: urllib.parse.ParseResult._replace
    flow: whole
    returns: urllib.parse.ParseResult
  - call: urllib.parse.ParseResult._replace
    when: {netloc: &fixed {matches: '^[^\x00]+$'}}
    sanitises: [ssrf, open-redirect]
    note: its host is replaced by a fixed one
  - call: urllib.parse.{urlunparse,urlunsplit}
    when: {"0[1]": *fixed}
    sanitises: [ssrf, open-redirect]
    note: it is put after a fixed host
  # A later part that is absolute replaces the host.
  - call: urllib.parse.urljoin
    flow: whole
    marks: decoded
  - call: urllib.parse.{unquote,unquote_plus,unquote_to_bytes,parse_qs,parse_qsl}
    flow: whole
    marks: decoded
  - call: urllib.parse.{quote,quote_plus,quote_from_bytes,urlencode}
    flow: whole
    sanitises:
      - xss
      - header-injection
      - sql-injection
      - command-injection
      - code-injection
      - template-injection
      - ldap-injection
      - xpath-injection
  # These encode the slash too, which quote by default does not.
  - call: urllib.parse.{quote_plus,urlencode}
    sanitises: [path-traversal, open-redirect]
  - call: urllib.parse.quote
    when: {1|safe: ""}
    sanitises: [path-traversal, open-redirect]
  - call: urllib.parse.urlencode
    sanitises: ssrf
