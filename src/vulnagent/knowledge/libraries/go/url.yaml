library: net/url
language: go

aliases:
  net/url: url

extends:
  "{url.Values,http.Header}": builtins.dict

rows:
  - {call: "url.{Parse,ParseRequestURI}", flow: whole, returns: url.URL}
  - {call: "url.URL.{ResolveReference,Parse}", flow: whole, marks: decoded, returns: url.URL}
  # Of an address that is put together, only the host decides where it leads.
  - {call: url.URL, flow: whole, flow_from: [Host, Opaque], keep: {host: Host}}
  - {call: url.URL, unless: {Host|Scheme: {given: true}}, keep: {path: Path}}
  - {call: url.URL.Host=, set: {host: 0}}
  - {call: "url.URL.{String,Redacted}", flow: whole, flow_from: ["self[top]", self#host]}
  - call: url.URL.String
    when: {self#path: {given: true}}
    unless: {self#host: {given: true}}
    flow: whole
    flow_from: self#path
    sanitises: [xss, ssrf]
  - {call: url.URL.JoinPath, flow: whole, flow_from: ["self[top]", self#host], returns: url.URL}
  - {read: url.URL.Host, flow: whole, flow_from: "self[top]", marks: host}
  - {call: url.URL.Hostname, flow: whole, flow_from: "self[top]", marks: host}
  - {call: url.URL.IsAbs, guard: {of: self, passes: false, clears: [], lacks: ^scheme}}
  - {call: "url.URL.{RequestURI,EscapedPath}", flow: part, flow_from: "self[top]", starts: /}
  - {call: url.URL.Query, flow: part, flow_from: "self[top]", marks: decoded, returns: url.Values}
  - {call: url.JoinPath, operator: concat, as: [0, {constant: /}, 1+]}

  - {call: url.ParseQuery, flow: whole, marks: decoded, returns: url.Values}
  - {call: [url.Values.Get, http.Header.Get, http.Header.Values], effect: get}
  - {call: "url.Values.{Set,Add}", effect: put}
  - {call: "url.Values.{Has,Del}", flow: none}
  - {call: "url.{Query,Path}Unescape", flow: whole, marks: decoded}
  - call: [url.QueryEscape, url.PathEscape, url.Values.Encode]
    flow: whole
    sanitises: [xss, header-injection, sql-injection, template-injection, path-traversal, open-redirect, xpath-injection]
  - {call: [url.QueryEscape, url.Values.Encode], sanitises: [command-injection, code-injection, ldap-injection]}
  - {call: url.Values.Encode, sanitises: ssrf}
