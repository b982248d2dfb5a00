"""EJS, whose tags hold JavaScript."""

from __future__ import annotations

import re

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.languages.common.syntax import field
from vulnagent.languages.javascript.parsing import parse
from vulnagent.languages.javascript.syntax import arguments_of
from vulnagent.languages.javascript.templates.template import Template

_TAG = re.compile(rb"<%([-=#%_]?)(.*?)[-_]?(?:%>|\Z)", re.DOTALL)


class Ejs(Template):
    def read(self, data: bytes) -> None:
        """The code stays where it is, and the markup is blanked. `~(…)` stands for an unsafe output."""
        code, prints = bytearray(b" " * len(data)), False
        for tag in _TAG.finditer(data):
            (start, end), is_misplaced = tag.span(2), self.escaping_fails_at(tag.span())
            if tag[1] == b"-" or (tag[1] == b"=" and is_misplaced):
                code[start - 3 : end + 2], prints = b";~(%b);" % tag[2].rstrip(b"; \t\n").ljust(end - start), True
            elif tag[1] in (b"", b"_"):
                code[start : end + 1] = tag[2] + b"\n"
        if prints:
            self.body(parse(bytes(code[: len(data)]).rstrip()))

    def _unary_expression(self, node: Node) -> ir.Expr:
        if self.module.source.data.startswith((b"%-", b"%="), node.start_byte):
            return self.unescaped(node.byte_range, self.expression(field(node, "argument")))
        return super()._unary_expression(node)

    def _call_expression(self, node: Node) -> ir.Expr:
        if field(node, "function").text == b"include" and (given := arguments_of(node)):
            return self.included(node.byte_range, *map(self.expression, given))
        return super()._call_expression(node)
