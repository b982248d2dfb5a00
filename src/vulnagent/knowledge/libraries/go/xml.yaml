library: libxml2, Gokogiri, xmlquery, xmlpath and etree
language: go

aliases:
  github.com/lestrrat-go/libxml2{,/parser}: libxml2
  github.com/{moovweb,jbowtie}/gokogiri/xml: gokogiri
  github.com/antchfx/{xmlquery,htmlquery,jsonquery}: xmlquery
  gopkg.in/xmlpath.{v1,v2}: xpath
  github.com/{antchfx/xpath,go-xmlpath/xmlpath}: xpath
  github.com/beevik/etree: etree
  etree.{Document,NewDocument}: etree.Element

rows:
  # encoding/xml resolves no external entity, so only the bindings of libxml2 are sinks.
  - {read: libxml2.XMLParseNoEnt, constant: 2}
  - {read: libxml2.XMLParseRecover, constant: 1}
  - {read: libxml2.XMLParseDTDLoad, constant: 4}
  - {read: gokogiri.XML_PARSE_NOENT, constant: 2}
  - {call: libxml2.New, keep: {options: 0+}, returns: libxml2.Parser}
  - {call: "libxml2.Parser.Parse{,String,Reader}", when: {self#options: &entities [2, 3, 6, 7]}, sink: {xxe: 0}}
  - {call: "libxml2.Parse{,String,Reader}", when: {1+: *entities}, sink: {xxe: 0}}
  - {call: gokogiri.Parse, when: {3: *entities}, sink: {xxe: 0}}

  - {call: "xmlquery.{Find,FindOne,Query,QueryAll,FindEach}", sink: {xpath-injection: 1}, about: 1}
  - call: ["xpath.{Compile,MustCompile}", "xmlquery.Node.SelectElement{,s}", "etree.{,Must}CompilePath", "etree.Element.FindElement{,s}"]
    sink: {xpath-injection: 0}
