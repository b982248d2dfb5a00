rule: xxe
title: XML external entities
cwe: 611
severity: high
sources: [remote]
reaches: an XML parser that resolves external entities
metacharacters: "<&%"
safe_without: [["<!DOCTYPE"], ["<!ENTITY"]]

what: Input is parsed as XML by a parser that resolves external entities.
why: An entity can name a local file or an internal URL, whose content then appears in the document.
advice: Turn entity resolution off in the parser.

bad: |
  from flask import Flask, jsonify, request
  from lxml import etree

  app = Flask(__name__)


  @app.post("/order")
  def order():
      parser = etree.XMLParser(resolve_entities=True)
      return jsonify(lines=len(etree.fromstring(request.data, parser)))

better: |
  from flask import Flask, jsonify, request
  from lxml import etree

  app = Flask(__name__)


  @app.post("/order")
  def order():
      parser = etree.XMLParser(resolve_entities=False)
      return jsonify(lines=len(etree.fromstring(request.data, parser)))
