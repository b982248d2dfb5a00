import json

from flask import Flask, request
from pymongo import MongoClient

app = Flask(__name__)
items = MongoClient().shop.items


@app.post("/find")
def find():
    body = request.get_json()
    items.find_one({"code": body["code"]})  # finds: nosql-injection
    items.find_one({"code": str(body["code"])})  # safe: nosql-injection
    items.find_one({"code": request.form["code"]})  # safe: nosql-injection
    return "ok"


@app.route("/filtered")
def filtered():
    items.find(json.loads(request.args["filter"]))  # finds: nosql-injection
    items.find({"colour": request.args["filter"]})  # safe: nosql-injection
    return "ok"


@app.route("/scripted")
def scripted():
    size = request.args["size"]
    items.find({"$where": f"this.size > {size}"})  # finds: nosql-injection
    items.find({"$where": f"this.size > {int(size)}"})  # safe: nosql-injection
    return "ok"


@app.post("/count")
def count():
    colour = request.json["colour"]
    items.count_documents({"colour": colour})  # finds: nosql-injection
    if isinstance(colour, str):
        items.count_documents({"colour": colour})  # safe: nosql-injection
    return "ok"
