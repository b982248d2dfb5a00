"""EJS, Pug and Handlebars. A template is a function of its variables, and only what it prints unescaped matters."""

from __future__ import annotations

import re

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind, Op
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.scope import Scope
from vulnagent.languages.common.syntax import field, parts
from vulnagent.languages.javascript.parsing import parse
from vulnagent.languages.javascript.statements import Statements
from vulnagent.languages.suppressions import read_suppression

_VARIABLES = "%variables"
_EJS = re.compile(rb"<%([-=#%_]?)(.*?)[-_]?(?:%>|\Z)", re.DOTALL)
_PUG = re.compile(
    rb"""(?mx)
      ^[ \t]*//.*
    | ^[ \t]*(?:each|for)[ ]+(?P<item>\w+)(?:,[ ]*\w+)?[ ]+(?:in|of)[ ]+(?P<items>.+)
    | ^[ \t]*-[ ]*(?:var|let|const)[ ]+(?P<name>\w+)[ ]*=(?P<value>.+)
    | ^[ \t]*(?:include|extends)[ ]+(?P<other>\S+)
    | ^[ \t]*[\w.\#-]*(?:\(.*\))?!=(?P<line>.+)
    | !\{(?P<inline>[^}\n]+)\}"""
)
_HANDLEBARS = re.compile(rb"\{\{~?([{&#/>])\s*(?:(each|with)\b\s*)?([\w./@-]*)(?:\s+as\s+\|\s*(\w+))?([^{}]*)\}\}+")
_SUPPRESSION = re.compile(rb"(?m)(?:<%#|//-?|\{\{!-*)[ ]*(vulnagent:.*?)(?:-*(?:%>|\}\})|$)")


def lower_template(source: SourceFile) -> ir.Module:
    """Accepts any text: what is not template syntax is part of the page."""
    template, suffix = _Template(source), source.path.rpartition(".")[2].lower()
    {"ejs": template.ejs, "pug": template.pug, "jade": template.pug}.get(suffix, template.handlebars)(source.data)
    template.scope.resolve()
    template.closures.finish(template.module)
    for comment in _SUPPRESSION.finditer(source.data):
        start = source.data.rfind(b"\n", 0, comment.start()) + 1
        stands_alone = not source.data[start : comment.start()].strip()
        end = (source.data + b"\n\n").index(b"\n", comment.end())
        end = (source.data + b"\n\n").index(b"\n", end + 1) if stands_alone else end
        read_suppression(comment[1].decode(), (start, end), template.module, comment.start())
    return template.module


class _Template(Statements):
    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        body = self.module.body
        body.name, body.kind = "<template>", Kind.TEMPLATE
        self.scope = Scope(body)
        for name in (_VARIABLES, "%escapes"):
            self.parameter(ir.Parameter((0, 0), name))

    def variable(self, name: str, span: Span) -> ir.Expr:
        if self.scope.holder(name):
            return super().variable(name, span)
        given = self.scope.use(_VARIABLES, span)
        if name[:1].isupper() or name in ("encodeURIComponent", "parseInt"):
            return building.builtin(span, name)
        return given if name == "locals" else ir.Attribute(span, given, name)

    def included(self, span: Span, name: ir.Expr, *more: ir.Expr) -> ir.Expr:
        return self.helper(span, "<include>", name, self.scope.use(_VARIABLES, span), *more)

    def ejs(self, data: bytes) -> None:
        """The code stays where it is, and the markup is blanked. `~(…)` stands for an unescaped output."""
        code = bytearray(b" " * len(data))
        for tag in _EJS.finditer(data) if b"<%-" in data else ():
            (start, end), is_output = tag.span(2), tag[1] == b"-"
            if is_output or tag[1] in (b"", b"_"):
                code[start:end] = tag[2].rstrip(b"; \t\n").ljust(end - start) if is_output else tag[2]
                code[end : end + 2] = b");" if is_output else b"\n "
            if is_output:
                code[start - 3 : start] = b";~("
        self.body(parse(bytes(code).rstrip()))

    def _unary_expression(self, node: Node) -> ir.Expr:
        if node.children[0].type != "~" or self.module.source.data[node.start_byte : node.start_byte + 2] != b"%-":
            return super()._unary_expression(node)
        return self.helper(node.byte_range, "<unescaped>", self.expression(field(node, "argument")))

    def _call_expression(self, node: Node) -> ir.Expr:
        if field(node, "function").text == b"include" and (given := parts(field(node, "arguments"))):
            return self.included(node.byte_range, *map(self.expression, given))
        return super()._call_expression(node)

    def pug(self, data: bytes) -> None:
        for found in _PUG.finditer(data):
            span, kind = found.span(found.lastgroup or 0), found.lastgroup
            if kind == "other":
                self.emit(self.included(span, ir.Constant(span, found[kind].decode())))
            elif kind in ("line", "inline"):
                self.emit(self.helper(span, "<unescaped>", self.fragment(span)))
            elif kind:
                value = ir.Operation(span, Op.EACH, (self.fragment(span),)) if kind == "items" else self.fragment(span)
                self.emit(ir.Assign(span, self.scope.declare((found["item"] or found["name"]).decode(), span), value))

    def fragment(self, span: Span) -> ir.Expr:
        root = parse(b" " * span[0] + self.module.source.data[span[0] : span[1]])
        statements = [] if root.has_error else [each for each in parts(root) if each.type == "expression_statement"]
        return building.in_turn(span, [self.expression(parts(each)[0]) for each in statements])

    def handlebars(self, data: bytes) -> None:
        contexts: list[ir.Expr] = [self.scope.use(_VARIABLES, (0, 0))]
        for tag in _HANDLEBARS.finditer(data):
            span, sign, block, path = tag.span(), tag[1], tag[2], tag[3].decode()
            if sign == b">":
                self.emit(self.helper(span, "<include>", ir.Constant(span, path), contexts[-1]))
            elif sign in b"{&" and not tag[5].strip(b"~ "):  # a helper makes markup of its own
                self.emit(self.helper(span, "<unescaped>", self.looked_up(span, path, contexts)))
            elif block and sign == b"#":
                value = self.looked_up(span, path, contexts)
                inner = self.scope.declare(tag[4].decode(), span) if tag[4] else self.scope.temporary(span)
                self.emit(ir.Assign(span, inner, ir.Operation(span, Op.EACH, (value,)) if block == b"each" else value))
                contexts.append(inner)
            elif block and sign == b"/" and len(contexts) > 1:
                contexts.pop()

    def looked_up(self, span: Span, path: str, contexts: list[ir.Expr]) -> ir.Expr:
        value = contexts[max(len(contexts) - 1 - path.count("../"), 0)]
        for position, name in enumerate(re.findall(r"[\w-]+", path)):
            if position == 0 and self.scope.holder(name):
                value = self.scope.use(name, span)
            elif name != "this":
                value = ir.Attribute(span, value, name)
        return value
