library: OWASP encoders, HTML cleaners and Base64
language: java

aliases:
  org.apache.commons.text.StringEscapeUtils: org.apache.commons.lang3.StringEscapeUtils
  org.owasp.esapi.reference.DefaultEncoder: org.owasp.esapi.Encoder

rows:
  - {call: "org.owasp.esapi.{ESAPI.encoder,Encoder.getInstance}", returns: org.owasp.esapi.Encoder}
  - {call: org.owasp.esapi.ESAPI.validator, returns: org.owasp.esapi.Validator}
  - {call: "com.google.common.html.HtmlEscapers.htmlEscaper", returns: com.google.common.html.<escaper>}
  - call: &escape
      - org.owasp.esapi.Encoder.encodeFor{HTML,XML}
      - org.owasp.encoder.Encode.for{Html,HtmlContent,HtmlAttribute,Xml,XmlContent,XmlAttribute}
      - org.springframework.web.util.HtmlUtils.htmlEscape{,Decimal,Hex}
      - org.apache.commons.lang3.StringEscapeUtils.escape{Html,Html3,Html4,Xml,Xml10,Xml11}
      - org.unbescape.html.HtmlEscape.escapeHtml{4,5}{,Xml}
      - org.apache.taglibs.standard.functions.Functions.escapeXml
      - com.google.common.html.<escaper>.escape
      - cn.hutool.http.HtmlUtil.escape
      - hudson.Util.{escape,xmlEscape}
    flow: whole
    flow_from: 0
    returns: str
    sanitises: xss
    marks: html-escaped
  - {call: *escape, sanitises: xxe}
  - call:
      - org.owasp.esapi.Encoder.encodeFor{HTMLAttribute,XMLAttribute,JavaScript,CSS,URL}
      - org.owasp.encoder.Encode.for{JavaScript,JavaScriptBlock,JavaScriptAttribute,CssString,UriComponent,HtmlUnquotedAttribute}
      - org.apache.commons.lang3.StringEscapeUtils.escape{JavaScript,EcmaScript}
      - org.springframework.web.util.JavaScriptUtils.javaScriptEscape
      - org.jsoup.Jsoup.clean
      - org.owasp.html.PolicyFactory.sanitize
      - "*.getCleanHTML"
    flow: whole
    returns: str
    sanitises: xss
  - {read: "org.owasp.html.Sanitizers.{FORMATTING,BLOCKS,LINKS,IMAGES,TABLES,STYLES}", returns: org.owasp.html.PolicyFactory}
  - {call: org.owasp.html.PolicyFactory.and, returns: self}
  - {call: "org.owasp.{esapi.Encoder.encodeForURL,encoder.Encode.forUriComponent}", sanitises: [open-redirect, path-traversal]}
  - {call: [org.owasp.esapi.Encoder.encodeForSQL, org.apache.commons.lang3.StringEscapeUtils.escapeSql], flow: whole, sanitises: sql-injection}
  - {call: org.owasp.esapi.Encoder.encodeForOS, flow: whole, sanitises: command-injection}
  - {call: "org.owasp.esapi.Encoder.encodeFor{LDAP,DN}", flow: whole, sanitises: ldap-injection}
  - {call: org.owasp.esapi.Encoder.encodeForXPath, flow: whole, sanitises: xpath-injection}
  - {call: "org.owasp.esapi.Validator.getValid{Input,SafeHTML,FileName,DirectoryPath,Integer,RedirectLocation}", sanitises: all}
  - {call: "org.owasp.esapi.Validator.isValid{Input,SafeHTML,FileName,DirectoryPath,RedirectLocation}", guard: {of: 1}}

  - {call: "java.util.Base64.get{,Url,Mime}Encoder", returns: java.util.Base64.Encoder}
  - {call: "java.util.Base64.get{,Url,Mime}Decoder", returns: java.util.Base64.Decoder}
  - {call: java.util.Base64.Encoder.withoutPadding, returns: self}
  # Encoded text holds no quote, bracket or dot until it is decoded again.
  - call:
      - java.util.Base64.Encoder.{encode,encodeToString}
      - org.apache.commons.codec.binary.{Base64.encode,Base64.encodeBase64,Base64.encodeBase64String,Base64.encodeBase64URLSafeString}
      - org.apache.commons.codec.binary.Hex.{encodeHex,encodeHexString}
      - org.springframework.util.Base64Utils.{encode,encodeToString}
      - javax.xml.bind.DatatypeConverter.print{Base64,Hex}Binary
      - sun.misc.BASE64Encoder.encode
      - org.owasp.esapi.Encoder.encodeForBase64
    flow: whole
    flow_from: 0
    returns: str
    sanitises: [xss, sql-injection, command-injection, header-injection, ldap-injection, xpath-injection, expression-injection]
  - call:
      - java.util.Base64.Decoder.{decode,wrap}
      - org.apache.commons.codec.binary.{Base64.decode,Base64.decodeBase64,Hex.decodeHex}
      - org.springframework.util.Base64Utils.{decode,decodeFromString}
      - org.springframework.web.util.{HtmlUtils.htmlUnescape,UriUtils.decode}
      - javax.xml.bind.DatatypeConverter.parse{Base64,Hex}Binary
      - sun.misc.BASE64Decoder.decodeBuffer
      - org.owasp.esapi.Encoder.{decodeFromBase64,decodeFromURL,decodeForHTML,canonicalize}
      - org.apache.commons.lang3.StringEscapeUtils.unescape{Html,Html4,Xml,Java,Json,EcmaScript}
      - java.text.Normalizer.normalize
    flow: whole
    flow_from: 0
    returns: str
    marks: decoded
