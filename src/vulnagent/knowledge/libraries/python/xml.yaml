library: The standard XML parsers, defusedxml and elementpath

aliases:
  xml.etree.cElementTree: xml.etree.ElementTree
  defusedxml.cElementTree: defusedxml.ElementTree

extends:
  xml.etree.ElementTree.ElementTree: xml.etree.ElementTree.Element

rows:
  - call: "{xml.etree,defusedxml}.ElementTree.{parse,fromstring,XML}"
    returns: xml.etree.ElementTree.Element
    elements: xml.etree.ElementTree.Element
    flow: part
  - call: xml.etree.ElementTree.Element.{getroot,find}
    returns: xml.etree.ElementTree.Element
  - call: xml.etree.ElementTree.Element.{find,findall,findtext,iterfind}
    sink: {xpath-injection: 0|path|match}
    flow: part
    flow_from: self
  - call: xml.etree.ElementTree.Element.{findall,iterfind,iter}
    elements: xml.etree.ElementTree.Element
  - call: xml.etree.ElementTree.ElementTree.write
    sink: {path-traversal: 0|file_or_filename}
  - call: elementpath.{select,iter_select}
    sink: {xpath-injection: 1|path}
    flow: part
    flow_from: 0|root
  - call: elementpath.Selector
    sink: {xpath-injection: 0|path}

  # These parsers fetch external entities only after the feature is switched on.
  - call: [xml.sax.make_parser, xml.sax.expatreader.create_parser]
    returns: xml.sax.xmlreader.XMLReader
  - call: xml.sax.xmlreader.XMLReader.setFeature
    when: {0|name: {is: xml.sax.handler.feature_external_ges}}
    set: {external: 1|state}
  - call: xml.sax.xmlreader.XMLReader.setFeature
    when: {0|name: {matches: external-general-entities$}}
    set: {external: 1|state}
  - call: xml.sax.xmlreader.XMLReader.{parse,feed}
    when: {self#external: {truthy: true}}
    sink: {xxe: 0|source|data}
  - call: xml.dom.{minidom,pulldom}.{parse,parseString}
    when: {1|parser#external: {truthy: true}}
    sink: {xxe: 0|string|file|stream_or_string}
    flow: part
  - call: xmltodict.parse
    flow: whole
    marks: structured
  - call: xml.sax.saxutils.{escape,quoteattr}
    flow: whole
    sanitises: xss
  - call: xml.sax.saxutils.unescape
    flow: whole
    marks: decoded
