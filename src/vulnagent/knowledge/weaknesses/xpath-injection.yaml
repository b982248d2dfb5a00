rule: xpath-injection
title: XPath injection
cwe: 643
severity: high
sources: [remote]
reaches: an XPath expression
metacharacters: "'\"[]()|/*= "
safe_without: [["'"], ['"']]

what: Input becomes part of an XPath expression.
why: A quote ends the string, and the rest of the input can select any node of the document.
advice: Keep the expression constant and pass the values as XPath variables.

bad: |
  from flask import Flask, jsonify, request
  from lxml import etree

  app = Flask(__name__)


  @app.get("/stock")
  def stock():
      title = request.args["title"]
      shelf = etree.parse("books.xml")
      books = shelf.xpath(f"//book[@title='{title}']")
      return jsonify(count=len(books))

better: |
  from flask import Flask, jsonify, request
  from lxml import etree

  app = Flask(__name__)


  @app.get("/stock")
  def stock():
      title = request.args["title"]
      shelf = etree.parse("books.xml")
      books = shelf.xpath("//book[@title=$title]", title=title)
      return jsonify(count=len(books))
