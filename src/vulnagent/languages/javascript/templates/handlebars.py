"""Handlebars and Mustache."""

from __future__ import annotations

import re

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.javascript.templates.template import Template

_TAG = re.compile(rb"\{\{~?([{&#/>]?)\s*+(?:(each|with)\b\s*+)?([\w./@-]*+)(?:\s+as\s+\|\s*(\w+))?([^{}]*+)\}\}+")


class Handlebars(Template):
    def read(self, data: bytes) -> None:
        contexts: list[ir.Expr] = []
        for tag in _TAG.finditer(data):
            span, sign, block, path = tag.span(), tag[1], tag[2], tag[3].decode()
            is_unsafe = (self.escaping_fails_at(span) and not sign) or sign in (b"{", b"&")
            if sign == b">":
                self.emit(self.included(span, ir.Constant(span, path), *contexts[-1:]))
            elif is_unsafe and path and not tag[5].strip(b"~ "):  # a helper makes markup of its own
                self.emit(self.unescaped(span, self.looked_up(span, path, contexts)))
            elif block and sign == b"#":
                value = self.looked_up(span, path, contexts)
                value = ir.Operation(span, ir.Op.EACH, (value,)) if block == b"each" else value
                contexts.append(self.scope.declare(tag[4].decode(), span) if tag[4] else self.scope.temporary(span))
                self.emit(ir.Assign(span, contexts[-1], value))
            elif block and sign == b"/" and contexts:
                contexts.pop()

    def looked_up(self, span: Span, path: str, contexts: list[ir.Expr]) -> ir.Expr:
        names = [name for name in re.findall(r"[\w-]+", path) if name != "this"]
        inner = contexts[: max(len(contexts) - path.count("../"), 0)]
        if names and (not inner or self.scope.holder(names[0])):
            value = self.variable(names.pop(0), span)
        else:
            value = inner[-1] if inner else self.variables(span)
        for name in names:
            value = ir.Attribute(span, value, name)
        return value
