from flask import request


def given():
    return request.args["text"]


def fixed(text):
    return "true"
