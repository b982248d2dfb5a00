library: XML parsers, XPath and XSLT
language: java

aliases:
  org.jdom: org.jdom2
  org.apache.commons.digester3: org.apache.commons.digester

# Every parser here resolves external entities until it is told not to. `#made` shows that we saw it made, and
# `#safe` that it was told.
extends:
  ? "javax.xml.parsers.{DocumentBuilderFactory,SAXParserFactory,SAXParser}"
  : xml.<configurable>
  ? "{javax.xml.stream.XMLInputFactory,javax.xml.transform.TransformerFactory,javax.xml.validation.SchemaFactory}"
  : xml.<configurable>
  ? "{org.xml.sax.XMLReader,org.dom4j.io.SAXReader,org.jdom2.input.SAXBuilder,org.apache.commons.digester.Digester}"
  : xml.<configurable>
  javax.xml.{validation.Validator,parsers.DocumentBuilder}: xml.<configurable>
  javax.xml.transform.sax.SAXTransformerFactory: javax.xml.transform.TransformerFactory

rows:
  - {read: javax.xml.XMLConstants.ACCESS_EXTERNAL_DTD, constant: accessExternalDTD}
  - {read: javax.xml.XMLConstants.FEATURE_SECURE_PROCESSING, constant: secure-processing}
  - {read: javax.xml.stream.XMLInputFactory.SUPPORT_DTD, constant: javax.xml.stream.supportDTD}
  - read: javax.xml.stream.XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES
    constant: javax.xml.stream.isSupportingExternalEntities
  - call: &configure xml.<configurable>.{setFeature,setProperty,setAttribute}
    flow: none
  - {call: *configure, when: {0: {matches: disallow-doctype-decl|secure-processing}, 1: {truthy: true}}, set: {safe: 0}}
  - call: *configure
    when: {0: {matches: external-general-entities|supportDTD|isSupportingExternalEntities}, 1: {truthy: false}}
    set: {safe: 0}
  - {call: *configure, when: {0: {matches: accessExternalDTD}, 1: ""}, set: {safe: 0}}
  - {call: "xml.<configurable>.{setEntityResolver,setXMLResolver}", set: {safe: 0}}
  - {call: org.jdom2.input.SAXBuilder.setExpandEntities, when: {0: false}, set: {safe: 0}}

  - call: javax.xml.parsers.DocumentBuilderFactory.{newInstance,newDefaultInstance,newNSInstance}
    returns: javax.xml.parsers.DocumentBuilderFactory
    keep: &made {made: self}
  - {call: "javax.xml.parsers.SAXParserFactory.{newInstance,newDefaultInstance}", returns: javax.xml.parsers.SAXParserFactory, keep: *made}
  - {call: "javax.xml.stream.XMLInputFactory.{newInstance,newFactory}", returns: javax.xml.stream.XMLInputFactory, keep: *made}
  - {call: javax.xml.transform.TransformerFactory.newInstance, returns: javax.xml.transform.TransformerFactory, keep: *made}
  - {call: javax.xml.validation.SchemaFactory.newInstance, returns: javax.xml.validation.SchemaFactory, keep: *made}
  - {call: org.xml.sax.helpers.XMLReaderFactory.createXMLReader, returns: org.xml.sax.XMLReader, keep: *made}
  - {call: [org.dom4j.io.SAXReader, org.jdom2.input.SAXBuilder, org.apache.commons.digester.Digester], keep: *made}
  - {call: javax.xml.parsers.DocumentBuilderFactory.newDocumentBuilder, returns: javax.xml.parsers.DocumentBuilder}
  - {call: javax.xml.parsers.SAXParserFactory.newSAXParser, returns: javax.xml.parsers.SAXParser}
  - {call: javax.xml.parsers.SAXParser.getXMLReader, returns: org.xml.sax.XMLReader}
  - {call: javax.xml.validation.SchemaFactory.newSchema, returns: javax.xml.validation.Schema, flow: none}
  - {call: javax.xml.validation.Schema.newValidator, returns: javax.xml.validation.Validator}
  - call: javax.xml.transform.TransformerFactory.{newTransformer,newTemplates}
    returns: javax.xml.transform.Transformer
    flow: none
  - {call: javax.xml.transform.Transformer.newTransformer, returns: self}
  - call: javax.xml.transform.TransformerFactory.{newTransformer,newTemplates}
    unless: {self#safe: {given: true}}
    sink: {code-injection: 0}
    note: a stylesheet can call Java methods

  - call: &parse
      - javax.xml.parsers.{DocumentBuilder,SAXParser}.parse
      - javax.xml.stream.XMLInputFactory.{createXMLStreamReader,createXMLEventReader}
      - javax.xml.{transform.Transformer.transform,validation.Validator.validate,validation.SchemaFactory.newSchema}
      - org.{xml.sax.XMLReader.parse,dom4j.io.SAXReader.read,jdom2.input.SAXBuilder.build}
      - org.apache.commons.digester.Digester.parse
    when: {self#made: {given: true}}
    unless: {self#safe: {given: true}, 0: {is: "javax.xml.transform.{dom.DOMSource,stax.StAXSource}"}}
    sink: {xxe: 0}
  - {call: *parse, flow: part, flow_from: 0}
  - {call: "javax.xml.stream.XMLInputFactory.{createXMLStreamReader,createXMLEventReader}", sanitises: xxe}
  - {call: javax.xml.parsers.DocumentBuilder.parse, returns: org.w3c.dom.Document, sanitises: xxe}
  - {call: org.dom4j.io.SAXReader.read, returns: org.dom4j.Node}
  - {call: javax.xml.bind.JAXBContext.newInstance, returns: javax.xml.bind.JAXBContext}
  - {call: javax.xml.bind.JAXBContext.createUnmarshaller, returns: javax.xml.bind.Unmarshaller}
  - {call: javax.xml.transform.sax.SAXSource, keep: {made: 0#made, safe: 0#safe}, flow: whole}
  - call: javax.xml.bind.Unmarshaller.unmarshal
    when: {0#made: {given: true}, 0: {is: javax.xml.transform.sax.SAXSource}}
    unless: {0#safe: {given: true}}
    sink: {xxe: 0}
  - {call: javax.xml.bind.Unmarshaller.unmarshal, flow: part, flow_from: 0}
  - call: [org.xml.sax.InputSource, "javax.xml.transform.{stream.StreamSource,dom.DOMSource,stax.StAXSource}"]
    flow: whole
  - {call: "org.xml.sax.InputSource.{setCharacterStream,setByteStream}", effect: absorb}

  - {call: javax.xml.xpath.XPathFactory.newInstance, returns: javax.xml.xpath.XPathFactory}
  - {call: javax.xml.xpath.XPathFactory.newXPath, returns: javax.xml.xpath.XPath}
  - {call: "javax.xml.xpath.XPath.{compile,evaluate,evaluateExpression}", sink: {xpath-injection: 0}}
  - {call: "javax.xml.xpath.XPath.{evaluate,evaluateExpression}", flow: part, flow_from: 1}
  - {call: javax.xml.xpath.XPath.evaluate, when: {1: {is: org.xml.sax.InputSource}}, sink: {xxe: 1}}
  - {call: javax.xml.xpath.XPath.compile, returns: javax.xml.xpath.XPathExpression}
  - {call: javax.xml.xpath.XPathExpression.evaluate, flow: part, flow_from: 0}
  - {call: javax.xml.xpath.XPathExpression.evaluate, when: {0: {is: org.xml.sax.InputSource}}, sink: {xxe: 0}}
  - call:
      - org.dom4j.{Node,Document,Element}.{selectNodes,selectSingleNode,selectObject,valueOf,createXPath}
      - org.dom4j.DocumentHelper.{createXPath,selectNodes}
      - org.jdom2.xpath.{XPath.newInstance,XPathFactory.compile}
      - org.jaxen.{dom.DOMXPath,dom4j.Dom4jXPath}
      - org.apache.commons.jxpath.JXPathContext.{getValue,iterate,selectNodes,selectSingleNode,compile}
    sink: {xpath-injection: 0}
  - {call: "org.apache.xpath.XPathAPI.{eval,selectNodeList,selectSingleNode}", sink: {xpath-injection: 1}}
