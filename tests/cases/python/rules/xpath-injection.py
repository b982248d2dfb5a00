from flask import Flask, request
from lxml import etree

app = Flask(__name__)


@app.route("/book")
def book():
    tree = etree.parse("books.xml")
    title = request.args["title"]
    tree.xpath(f"//book[title='{title}']")  # finds: xpath-injection
    tree.xpath("//book[title=$title]", title=title)  # safe: xpath-injection
    return "ok"


@app.route("/year")
def year():
    value = request.args["year"]
    etree.XPath("//book[year=" + value + "]")  # finds: xpath-injection
    etree.XPath("//book[year=" + str(int(value)) + "]")  # safe: xpath-injection
    return "ok"


@app.route("/author")
def author():
    root = etree.parse("books.xml").getroot()
    name = request.args["name"]
    if len(name) < 40:
        root.xpath("//book[author='%s']" % name)  # finds: xpath-injection
    if "'" not in name:
        root.xpath("//book[author='%s']" % name)  # safe: xpath-injection
    return "ok"
