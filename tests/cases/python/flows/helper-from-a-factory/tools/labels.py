import importlib
import sys


class Echo:
    def label(self, text):
        return text


class Fixed:
    def label(self, text):
        return "untitled"


def from_table(kind):
    return {"echo": Echo, "fixed": Fixed}[kind]()


def from_import(name):
    return getattr(importlib.import_module("tools.labels"), name)()


def from_loaded_module(name):
    return getattr(sys.modules[__name__], name)()


class Inputs:
    def __init__(self, request):
        self._request = request

    def __getitem__(self, name):
        return self._request.form[name]

    def __getattr__(self, name):
        return self._request.args.get(name)
