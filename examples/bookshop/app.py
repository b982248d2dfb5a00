"""A small online bookshop."""

from flask import Flask, abort, jsonify, render_template, request, send_file

import catalogue
import covers
import downloads

app = Flask(__name__)


@app.get("/search")
def search():
    title = request.args.get("title", "")
    books = catalogue.search(title)
    return render_template("search.html", title=title, books=books)


@app.get("/shelves/<genre>")
def shelf(genre):
    order = request.args.get("order", "title")
    return jsonify(catalogue.shelf(genre, order))


@app.get("/samples")
def sample():
    return downloads.sample_chapter(request.args["file"])


@app.get("/covers/<isbn>")
def cover(isbn):
    if not covers.is_isbn(isbn):
        abort(404)
    return send_file(covers.uploaded(isbn))


@app.get("/authors/<name>/portrait")
def portrait(name):
    return send_file(covers.portrait(name), mimetype="image/jpeg")
