library: go-ldap
language: go

aliases:
  github.com/go-ldap/ldap{,/v3}: ldap
  gopkg.in/ldap.{v2,v3}: ldap

rows:
  - {call: "ldap.{Dial,DialTLS,DialURL}", returns: ldap.Conn, flow: none}
  - {call: ldap.NewSearchRequest, sink: {ldap-injection: [0, 6]}, about: 6}
  - {call: ldap.SearchRequest, sink: {ldap-injection: [BaseDN, Filter]}, about: Filter}
  - {call: "ldap.SearchRequest.{BaseDN,Filter}=", sink: {ldap-injection: 0}}
  - {call: "ldap.New{Add,Del,Modify}Request", sink: {ldap-injection: 0}}
  - {call: ldap.Conn.Bind, sink: {hardcoded-credential: 1}, roles: verifies}
  - {call: ldap.Conn.Search, source: stored}
  - {call: "ldap.Escape{Filter,DN}", flow: whole, sanitises: ldap-injection}
