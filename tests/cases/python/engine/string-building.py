import io
import os
import string
import textwrap

from flask import Flask, request

app = Flask(__name__)


@app.route("/formatting")
def formatting():
    text = request.args["text"]
    os.system("echo %(text)s" % {"text": text})  # finds: command-injection
    os.system("echo %(fixed)s" % {"text": text, "fixed": "hi"})  # safe: command-injection
    os.system("echo {1}".format("hi", text))  # finds: command-injection
    os.system("echo {0}".format("hi", text))  # safe: command-injection
    os.system("echo {text}".format_map({"text": text}))  # finds: command-injection
    os.system(f"echo {text!r:>20}")  # finds: command-injection
    os.system(f"echo {len(text)}")  # safe: command-injection
    os.system(string.Template("echo $text").substitute(text=text))  # finds: command-injection
    os.system("echo TEXT".replace("TEXT", text))  # finds: command-injection
    os.system(text.join(["echo ", ""]))  # finds: command-injection
    return "ok"


@app.route("/reshaping")
def reshaping():
    text = request.args["text"]
    os.system(text[1:-1] * 2)  # finds: command-injection
    os.system(text.partition(":")[2].split(",")[0].lower())  # finds: command-injection
    os.system("".join(reversed(text)))  # finds: command-injection
    os.system(textwrap.dedent(text))  # finds: command-injection
    os.system(f"echo {text.count('a')} {text == 'a'}")  # safe: command-injection
    return "ok"


@app.route("/accumulating")
def accumulating():
    command = "echo "
    for letter in request.args["text"]:
        command += letter
    os.system(command)  # finds: command-injection
    buffer = io.StringIO()
    buffer.write("echo ")
    os.system(buffer.getvalue())  # safe: command-injection
    buffer.write(request.args["text"])
    os.system(buffer.getvalue())  # finds: command-injection
    return "ok"
