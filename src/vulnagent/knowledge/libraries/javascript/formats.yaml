library: Template engines, XML, YAML, LDAP and serialisers
language: javascript

aliases:
  jade: pug
  libxmljs2: libxmljs
  swig-templates: swig
  "{underscore,lodash-es,lodash/fp}": lodash

settings:
  - names: autoescape
    value: false
    misuse: autoescape-off
    note: templates no longer escape what they print

rows:
  - call:
      - "{ejs,pug,swig,twig,dot,hogan.js,ect}.{render,compile}"
      - handlebars.{compile,precompile}
      - nunjucks{,.Environment,.configure}.{renderString,compile}
      - "{dot,lodash}.template"
      - "{liquidjs.Liquid.parseAndRender,eta.Eta.renderString,velocityjs.render,lodash/template}"
    sink: {template-injection: 0}
    returns: template.Compiled
  - {call: template.Compiled, flow: none}
  - {call: mustache.render, flow: whole, flow_from: 0}
  - {call: "{ejs,pug,swig}.renderFile", sink: {path-traversal: 0}, render: {template: 0, variables: 1, suffixes: [.ejs, .pug, .jade, .hbs, .handlebars, .mustache]}}
  - {call: handlebars.SafeString, sink: {xss: 0}}
  - call: handlebars.compile
    when: {"1[noEscape]": true}
    misuse: autoescape-off
    note: the template does not escape what it prints
  # The front end makes this call for each place where a template prints without escaping.
  - {call: builtins.<unescaped>, sink: {xss: 0}}
  - {call: builtins.<include>, render: {template: 0, variables: 1+, suffixes: [.ejs, .pug, .jade, .hbs, .handlebars, .mustache]}, flow: none}
  - call: ["marked{,.marked}{,.parse}", showdown.Converter.makeHtml]
    flow: whole
    flow_from: 0

  - call: &escapers
      - "{escape-html,escape-goat.htmlEscape,html-escaper.escape,html-entities.encode,entities.escape}"
      - "{he.encode,he.escape,lodash.escape,lodash/escape,validator.escape,ejs.escapeXML}"
      - handlebars{,.Utils}.escapeExpression
      - node-esapi.encoder.encodeForHTML{,Attribute}
    flow: whole
    sanitises: xss
    marks: html-escaped
  - {call: *escapers, sanitises: dom-xss}
  - call:
      - "{dompurify,isomorphic-dompurify,builtins.DOMPurify}.sanitize"
      - "{sanitize-html,xss,xss.filterXSS,striptags,insane,serialize-javascript,jsesc}"
      - xss-filters.{inHTMLData,inDoubleQuotedAttr,inSingleQuotedAttr,uriInHTMLData}
    flow: whole
    flow_from: 0
    sanitises: [xss, dom-xss]
  - {call: [badge-maker.makeBadge, "qrcode.{toString,toDataURL}", highlight.js.highlight], sanitises: [xss, dom-xss]}
  - call: [he.decode, html-entities.decode, lodash.unescape, validator.unescape]
    flow: whole
    marks: decoded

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
