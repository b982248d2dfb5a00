import html
import sqlite3

import bleach
import markdown
from flask import Flask, request

app = Flask(__name__)
db = sqlite3.connect("shop.db")


def text():
    return request.args["text"]


@app.get("/other-quote-doubled")
def other_quote_doubled():
    db.execute('SELECT * FROM "%s"' % text().replace("'", "''"))  # finds: sql-injection


@app.get("/own-quote-doubled")
def own_quote_doubled():
    db.execute('SELECT * FROM "%s"' % text().replace('"', '""'))  # safe: sql-injection


@app.get("/backtick")
def backtick():
    db.execute("SELECT * FROM `%s`" % text().replace("`", "``"))  # safe: sql-injection


@app.get("/between-tags")
def between_tags():
    return '<path>%s</p>' % html.escape(text(), quote=False)  # safe: xss


@app.get("/other-quote-escaped")
def other_quote_escaped():
    return "<a title='%s'>" % text().replace("<", "&lt;").replace('"', "&quot;")  # finds: xss


@app.get("/cleaned-for-an-attribute")
def cleaned_for_an_attribute():
    return '<a title="%s">' % bleach.clean(text())  # finds: xss


@app.get("/rendered-then-cleaned")
def rendered_then_cleaned():
    return bleach.clean(markdown.markdown(text()))  # safe: xss


@app.get("/cleaned-then-rendered")
def cleaned_then_rendered():
    return markdown.markdown(bleach.clean(text()))  # finds: xss
