import io
import xml.sax
from xml.dom import minidom
from xml.etree import ElementTree
from xml.sax.handler import feature_external_ges

import defusedxml.ElementTree
from flask import Flask, request
from lxml import etree

app = Flask(__name__)


@app.post("/invoice")
def invoice():
    resolving = etree.XMLParser(resolve_entities=True)
    inert = etree.XMLParser(resolve_entities=False)
    etree.fromstring(request.data, resolving)  # finds: xxe
    etree.fromstring(request.data, inert)  # safe: xxe
    etree.fromstring(b"<invoice/>", resolving)  # safe: xxe
    return "ok"


@app.post("/order")
def order():
    parser = xml.sax.make_parser()
    parser.setFeature(feature_external_ges, True)
    parser.parse(io.BytesIO(request.data))  # finds: xxe
    minidom.parseString(request.form["order"], parser)  # finds: xxe
    return "ok"


@app.post("/order-without-entities")
def order_without_entities():
    parser = xml.sax.make_parser()
    parser.setFeature(feature_external_ges, False)
    parser.parse(io.BytesIO(request.data))  # safe: xxe
    minidom.parseString(request.form["order"], parser)  # safe: xxe
    return "ok"


@app.post("/receipt")
def receipt():
    ElementTree.fromstring(request.data)  # safe: xxe
    defusedxml.ElementTree.fromstring(request.data)  # safe: xxe
    return "ok"
