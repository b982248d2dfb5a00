from flask import request


def tool():
    return request.args["tool"]


def fixed_tool():
    return "uptime"


class Choices:
    def tool(self):
        return request.form["tool"]
