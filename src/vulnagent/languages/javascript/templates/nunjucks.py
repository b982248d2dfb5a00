"""Nunjucks and Swig, which escape unless a filter, a block or the application's settings say otherwise."""

from __future__ import annotations

import re

from vulnagent.analysis import ir
from vulnagent.languages.javascript.templates.template import Template

_TAG = re.compile(
    rb"""(?sx)
      \{\#.*?(?:\#\}|\Z)
    | \{\{-?(?P<output>[^|{}]*?)(?P<filters>\|[^{}]*)?-?\}\}
    | \{%-?\s*+(?:
          for\s+(?:\w+\s*,\s*)?(?P<item>\w+)\s+in\s(?P<items>[^|%{]+)
        | set\s+(?P<name>\w+)\s*=(?P<value>[^|%{]+)
        | (?:include|extends)\s+["'](?P<other>[^"'%{]+)
        | (?P<escaping>autoescape\s+\w+|endautoescape)
      )?[^%{]*+%\}"""
)
_FILTER = re.compile(rb"\|\s*(\w+)")
_RAW = {b"safe", b"raw"}
_HARMLESS = {b"e", b"escape", b"forceescape", b"urlencode", b"url_encode", b"int", b"float", b"length", b"date"}


class Nunjucks(Template):
    def read(self, data: bytes) -> None:
        is_off = False
        for tag in _TAG.finditer(data):
            is_misplaced, filters = self.escaping_fails_at(tag.span()), set(_FILTER.findall(tag["filters"] or b""))
            if tag["output"] and not filters & _HARMLESS:
                name = "<unescaped>" if is_off or filters & _RAW or (is_misplaced and not filters) else "<output>"
                self.emit(self.helper(tag.span(), name, self.fragment(tag.span("output"))))
            elif tag["item"]:
                self.name_value(tag["item"], tag.span("items"), is_loop=True)
            elif tag["name"]:
                self.name_value(tag["name"], tag.span("value"), is_loop=False)
            elif tag["other"]:
                self.emit(self.included(tag.span(), ir.Constant(tag.span(), tag["other"].decode())))
            elif tag["escaping"]:
                is_off = tag["escaping"].endswith(b"false")
