library: lxml

aliases:
  lxml.etree.{Element,_ElementTree}: lxml.etree._Element

extends:
  lxml.etree.ElementTree: lxml.etree._Element

rows:
  - call: [lxml.etree.XMLParser, lxml.etree.XMLPullParser, lxml.objectify.makeparser]
    keep: {resolve_entities: resolve_entities}
    returns: lxml.etree.XMLParser
  - call: &parse
      - lxml.etree.{parse,fromstring,fromstringlist,XML,XMLID}
      - lxml.objectify.{parse,fromstring,XML}
    returns: lxml.etree._Element
    elements: lxml.etree._Element
    flow: part
    flow_from: 0|text|source|xml
  # Before version 5 the default parser resolved external entities.
  - call: *parse
    unless:
      1|parser#resolve_entities: &off [false, internal]
      1|parser: {is: [lxml.etree.HTMLParser, lxml.html.HTMLParser]}
    sink: {xxe: 0|text|source|xml}
  - call: lxml.etree.XMLParser.feed
    unless: {self#resolve_entities: *off}
    sink: {xxe: 0|data}
  - call: lxml.etree.iterparse
    unless: {resolve_entities: *off, html: true}
    sink: {xxe: 0|source}
  - call: [lxml.etree.HTML, "lxml.html.{parse,fromstring,document_fromstring,fragment_fromstring}"]
    returns: lxml.etree._Element
  - call: lxml.etree._Element.{getroot,getroottree,find}
    returns: lxml.etree._Element
    flow: part
    flow_from: self

  # Variables that are passed by keyword are safe.
  - call: ["lxml.etree._Element.{xpath,find,findall,findtext,iterfind}", "*.xpath"]
    sink: {xpath-injection: 0|_path|path}
    flow: part
    flow_from: self
  - call: lxml.etree._Element.{xpath,findall,iterfind,iter}
    elements: lxml.etree._Element
  - call: lxml.etree.{XPath,ETXPath}
    sink: {xpath-injection: 0|path}
    returns: lxml.etree.<compiled>
  - call: lxml.etree.<compiled>
    flow: part
    flow_from: 0
  - call: lxml.etree.XPathEvaluator
    returns: lxml.etree.<evaluator>
  - call: lxml.etree.<evaluator>{,.evaluate}
    sink: {xpath-injection: 0}
  - call: ["{lxml.html.clean,lxml_html_clean}.{clean_html,Cleaner.clean_html}"]
    sanitises: xss
