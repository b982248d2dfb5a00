"""Pug, once called Jade. Only the lines that name, include or print something unescaped are read."""

from __future__ import annotations

import re

from vulnagent.analysis import ir
from vulnagent.languages.javascript.templates.template import Template

_LINE = re.compile(
    rb"""(?mx)
      ^[ \t]*//.*
    | ^[ \t]*(?:each|for)[ ]+(?P<item>\w+)(?:,[ ]*\w+)?[ ]+(?:in|of)[ ]+(?P<items>.+)
    | ^[ \t]*-[ ]*(?:var|let|const)[ ]+(?P<name>\w+)[ ]*=(?P<value>.+)
    | ^[ \t]*(?:include|extends)[ ]+(?P<other>\S+)
    | ^[ \t]*[\w.\#-]*(?:\(.*\))?!=(?P<line>.+)
    | ^[ \t]*[\w.\#-]+\([^\n!]*\w!=[ ]*(?P<attribute>[\w.]+)
    | !\{(?P<inline>[^{}\n]+)\}"""
)


class Pug(Template):
    def read(self, data: bytes) -> None:
        for found in _LINE.finditer(data):
            span, kind = found.span(found.lastgroup or 0), found.lastgroup
            if kind == "other":
                self.emit(self.included(span, ir.Constant(span, found[kind].decode())))
            elif kind in ("items", "value"):
                self.name_value(found["item"] or found["name"], span, is_loop=kind == "items")
            elif kind:
                self.emit(self.unescaped(span, self.fragment(span)))
