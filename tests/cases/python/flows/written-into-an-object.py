import configparser
import csv
import io
import json
import os
import random
import types

from flask import Flask, Response, request
from lxml import etree

app = Flask(__name__)


@app.route("/printed")
def printed():
    script = io.StringIO()
    print("echo", request.args["text"], file=script)
    os.system(script.getvalue())  # finds: command-injection
    return "ok"


@app.route("/dumped")
def dumped():
    script = io.StringIO()
    json.dump(request.args["text"], script)
    os.system("echo " + script.getvalue())  # finds: command-injection
    return "ok"


@app.route("/rows")
def rows():
    table = io.StringIO()
    csv.writer(table).writerow([request.args["text"]])
    os.system("echo " + table.getvalue())  # misses: command-injection
    return "ok"


@app.route("/byte-array")
def byte_array():
    script = bytearray()
    script.extend(request.data)
    os.system(script.decode())  # finds: command-injection
    return "ok"


@app.route("/computed-attributes")
def computed_attributes():
    options = types.SimpleNamespace()
    options.__dict__.update(request.args)
    os.system(options.tool)  # finds: command-injection
    return "ok"


@app.route("/shuffled")
def shuffled():
    tools = ["uptime", request.args["tool"]]
    random.shuffle(tools)
    os.system(tools[0])  # finds: command-injection
    return "ok"


@app.route("/whole-section")
def whole_section():
    config = configparser.ConfigParser()
    config.add_section("job")
    config.set("job", "tool", request.args["tool"])
    os.system(dict(config.items("job"))["tool"])  # finds: command-injection
    os.system(config["job"]["TOOL"])  # misses: command-injection
    return "ok"


@app.route("/written-between-quotes")
def written_between_quotes():
    query = io.StringIO()
    query.write("//book[@title='")
    query.write(request.args["title"].replace("'", ""))
    query.write("']")
    etree.parse("books.xml").xpath(query.getvalue())  # false-alarm: xpath-injection
    return "ok"


@app.route("/character-codes")
def character_codes():
    os.system("".join(chr(ord(c)) for c in request.args["tool"]))  # finds: command-injection
    return "ok"


@app.route("/streamed")
def streamed():
    def page(name):
        yield "<p>" + name

    return Response(page(request.args["name"]))  # finds: xss
