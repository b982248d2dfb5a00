import html
import re

from flask import Flask, request

app = Flask(__name__)
TEXT = "the quick brown fox"


@app.route("/find")
def find():
    term = request.args["term"]
    re.search(term, TEXT)  # finds: regex-injection
    re.search(re.escape(term), TEXT)  # safe: regex-injection
    re.search(r"quick", term)  # safe: regex-injection
    return "ok"


@app.route("/highlight")
def highlight():
    word = request.args["word"]
    re.compile(rf"\b{html.escape(word)}\b")  # finds: regex-injection
    re.sub(word, "*", TEXT)  # finds: regex-injection
    if word.isalpha():
        re.compile(rf"\b{word}\b")  # safe: regex-injection
    return "ok"
