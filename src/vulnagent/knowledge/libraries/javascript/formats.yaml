library: XML, YAML, LDAP and serialisers
language: javascript

aliases:
  libxmljs2: libxmljs

rows:
  - call: libxmljs.parseXml{,String,Async}
    when: {"1[noent]": true}
    sink: {xxe: 0}
  - call: libxmljs.parseXml{,String,Async}
    returns: libxmljs.Document
    flow: part
  - {call: "libxmljs.Document.{get,find}", sink: {xpath-injection: 0}}
  - {call: "xpath.{select,select1,evaluate,parse,useNamespaces}", sink: {xpath-injection: "0[top]"}}
  - call: ["{xml2js,xml2js.Parser}.parseString{,Promise}", "js-yaml.{load,safeLoad}", yaml.parse, json5.parse]
    flow: whole
    flow_from: 0
    marks: [structured, decoded]
  - call: js-yaml.load{,All}
    when: {"1[schema]": {is: "js-yaml.DEFAULT_FULL_SCHEMA"}}
    sink: {unsafe-deserialization: 0}
  - call: [node-serialize.unserialize, serialize-to-js.deserialize, funcster.deepDeserialize, cryo.parse]
    sink: {unsafe-deserialization: 0}

  - {call: [ldapjs.createClient, ldapts.Client], returns: ldapjs.Client, sink: {hardcoded-credential: "0[bindCredentials]"}}
  - {call: ldapjs.Client.search, sink: {ldap-injection: [0, "1[filter][top]", "1[top]"]}}
  - {call: ldapjs.Client.bind, sink: {hardcoded-credential: 1}, roles: verifies}
  - {call: ldapjs.parseFilter, sink: {ldap-injection: 0}}
  - {call: ["ldap-escape.{filter,dn}", "{ldapjs,ldapts}.EqualityFilter"], sanitises: ldap-injection}
