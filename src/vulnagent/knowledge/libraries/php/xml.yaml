library: PHP's XML parsers, XPath and LDAP
language: php

rows:
  # libxml resolves external entities only when it is asked to.
  - {read: builtins.LIBXML_NOENT, constant: 2}
  - {read: builtins.LIBXML_DTDLOAD, constant: 4}
  - {read: "builtins.LIBXML_{DTDVALID,DTDATTR}", constant: 4}
  - read: builtins.LIBXML_{NONET,NOCDATA,NOBLANKS,NOERROR,NOWARNING,COMPACT,PARSEHUGE,NSCLEAN,BIGLINES,PEDANTIC}
    constant: 8
  - {call: "php.{domdocument,xmlreader,domxpath}", flow: none}
  - {call: php.domdocument.$substituteEntities=, set: {entities: 0}}
  - {call: php.domdocument.$resolveExternals=, set: {entities: 0}}
  - {call: "php.domdocument.{loadXML,load}", when: {1|options: &entities [2, 4, 6, 10, 12, 14]}, sink: {xxe: 0}}
  - {call: "php.domdocument.{loadXML,load}", when: {self#entities: true}, sink: {xxe: 0}}
  - {call: php.domdocument.loadXML, effect: absorb, flow_from: 0}
  # Markup is parsed to be filtered, in ways that we cannot judge.
  - {call: php.domdocument.loadHTML, flow: none}
  - {call: "php.domdocument.{load,loadHTMLFile,save}", sink: {path-traversal: 0}}
  - {call: builtins.simplexml_load_string, when: {2|options: *entities}, sink: {xxe: 0}}
  - {call: php.simplexmlelement, when: {1|options: *entities}, sink: {xxe: 0}}
  - {call: "php.xmlreader.{XML,xml}", when: {2|flags: *entities}, sink: {xxe: 0}}
  - {read: php.xmlreader.SUBST_ENTITIES, constant: 4}
  - {call: "php.xmlreader.{XML,xml}", set: {document: 0}}
  - {call: php.xmlreader.setParserProperty, when: {0: 4, 1: true}, sink: {xxe: self#document}}
  # The front end puts this around a document that is parsed after the loader of entities is switched off.
  - {call: builtins.<no entities>, effect: first, sanitises: xxe, note: the loader of external entities is switched off}
  - call: [builtins.simplexml_load_string, builtins.simplexml_import_dom, php.simplexmlelement]
    returns: php.simplexmlelement
    flow: part
    flow_from: 0
  - {call: builtins.simplexml_load_file, returns: php.simplexmlelement}
  - call: ["php.domxpath.{query,evaluate}", "{php.simplexmlelement,*}.xpath"]
    sink: {xpath-injection: 0}

  - {call: "builtins.ldap_{search,list,read}", sink: {ldap-injection: [1, 2]}, about: 2}
  - {call: builtins.ldap_bind, sink: {hardcoded-credential: 2}, roles: verifies}
  - {call: builtins.ldap_escape, flow: whole, flow_from: 0, sanitises: ldap-injection}
