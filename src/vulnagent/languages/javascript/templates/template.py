"""What the template engines share, and the scripts that a page holds."""

from __future__ import annotations

import re

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind, Op
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.scope import Scope
from vulnagent.languages.common.syntax import parts
from vulnagent.languages.javascript.parsing import parse_part, without_template_tags
from vulnagent.languages.javascript.statements import Statements
from vulnagent.languages.templates.markup import Place, Position

_VARIABLES = "%variables"
_SCRIPT = re.compile(rb"(?is)<script\b[^<>]*>(.*?)(?:</script|\Z)")
_READS_INPUT = re.compile(rb"location|document\.(?:URL|documentURI|baseURI|referrer)|window\.name|message['\" =]")


class Template(Statements):
    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        body = self.module.body
        body.name, body.kind = "<template>", Kind.TEMPLATE
        self.scope = Scope(body)
        for name in (_VARIABLES, "%escapes"):
            self.parameter(ir.Parameter((0, 0), name))
        self._position, self._offset = Position(), 0
        self._in_script = False

    def read(self, data: bytes) -> None:
        raise NotImplementedError

    def read_scripts(self, data: bytes) -> None:
        """Together they are one function, which the browser runs. It has no flaw of its own unless it reads input."""
        spans = [script.span(1) for script in _SCRIPT.finditer(data) if script[1].strip()]
        if any(_READS_INPUT.search(data, *span) for span in spans):
            code, self._in_script = without_template_tags(data), True
            statements = [statement for span in spans for statement in parts(parse_part(code, span))]
            with self.defining((spans[0][0], spans[-1][1]), "<script>", Kind.FUNCTION) as script:
                script.private = True
                self.sequence(statements, is_body=True)

    def variable(self, name: str, span: Span) -> ir.Expr:
        if self._in_script or self.scope.holder(name):
            return super().variable(name, span)
        if name[:1].isupper() or name in ("encodeURIComponent", "parseInt"):
            return building.builtin(span, name)
        if name == "locals":
            return self.variables(span)
        holders = self.variables(span), building.builtin(span, "<locals>")
        return building.either(span, [ir.Attribute(span, holder, name) for holder in holders])

    def variables(self, span: Span) -> ir.Expr:
        return self.scope.use(_VARIABLES, span)

    def included(self, span: Span, name: ir.Expr, *more: ir.Expr) -> ir.Expr:
        return self.helper(span, "<include>", name, self.variables(span), *more)

    def unescaped(self, span: Span, value: ir.Expr) -> ir.Expr:
        return self.helper(span, "<unescaped>", value)

    def escaping_fails_at(self, tag: Span) -> bool:
        """As it does in a script or an attribute with no quotes. It must be asked of every tag, in order."""
        self._position = self._position.after(self.module.source.data[self._offset : tag[0]].decode("latin-1"))
        self._offset = tag[1]
        return self._position.place is not Place.ORDINARY

    def fragment(self, span: Span) -> ir.Expr:
        """Unknown unless it is an expression of JavaScript's."""
        root = parse_part(self.module.source.data, span)
        statements = [] if root.has_error else [each for each in parts(root) if each.type == "expression_statement"]
        return building.in_turn(span, [self.expression(parts(each)[0]) for each in statements])

    def name_value(self, name: bytes, span: Span, is_loop: bool) -> None:
        """Gives a variable the fragment's value or, in a loop, that of an element."""
        value = ir.Operation(span, Op.EACH, (self.fragment(span),)) if is_loop else self.fragment(span)
        self.emit(ir.Assign(span, self.scope.declare(name.decode(), span), value))
