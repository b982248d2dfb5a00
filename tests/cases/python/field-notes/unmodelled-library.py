import os
import shlex

import wordsmith
from flask import Flask, request
from wordsmith.text import Sentence, tidy

app = Flask(__name__)


@app.route("/unknown")
def unknown():
    text = request.args["text"]
    os.system("say " + tidy(text))  # finds: command-injection
    os.system("say " + tidy("hello"))  # safe: command-injection
    os.system("say " + wordsmith.translate(source=text, to="fr"))  # finds: command-injection
    os.system("say " + Sentence(text).shorten(20).render())  # finds: command-injection
    os.system("say " + wordsmith.parse([text]).words[0])  # finds: command-injection
    os.system("say " + shlex.quote(tidy(text)))  # safe: command-injection
    return "ok"
