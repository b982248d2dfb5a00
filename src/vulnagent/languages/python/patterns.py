"""Lowers the patterns of a `match` statement to tests that bind names."""

from __future__ import annotations

from functools import reduce

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.languages.common.syntax import parts, text
from vulnagent.languages.python.expressions import Expressions, builtin_call


class Patterns(Expressions):
    def pattern(self, node: Node, subject: ir.Expr) -> ir.Expr:
        """An expression that binds the pattern's names, and is true if the subject fits."""
        kind, span, inner = node.type, node.byte_range, parts(node)
        always = ir.Constant(span, True)
        if kind == "identifier":
            return ir.Operation(span, Op.THEN, (self.assign(node, subject), always))
        if kind in ("case_pattern", "splat_pattern") or (kind == "dotted_name" and len(inner) == 1):
            return self.pattern(inner[0], subject) if inner else always
        if kind in ("union_pattern", "as_pattern"):
            op = Op.OR if kind == "union_pattern" else Op.AND
            tests = [self.pattern(child, subject) for child in inner]
            return reduce(lambda first, second: ir.Operation(span, op, (first, second)), tests or [always])
        if kind == "class_pattern" and text(inner[0]) in ("int", "float"):
            subject = builtin_call(span, text(inner[0]), subject)
        if kind.endswith("_pattern"):
            return self.shape(node, [child for child in inner if child.type.endswith("_pattern")], subject)
        expected = self.expression(inner[0] if kind == "dotted_name" else node)
        for member in inner[1:] if kind == "dotted_name" else ():
            expected = ir.Attribute(span, expected, text(member))
        if (sign := node.prev_sibling) and sign.type == "-":
            expected = ir.Operation(span, Op.SUBTRACT, (ir.Constant(span, 0), expected))
        return ir.Operation(span, Op.EQUAL, (subject, expected))

    def shape(self, node: Node, patterns: list[Node], subject: ir.Expr) -> ir.Expr:
        """A pattern that takes the subject apart: each name gets something that came from it."""
        span = node.byte_range
        part = ir.Operation(span, Op.UNKNOWN, (subject,))
        binds = [self.pattern(child, part) for child in patterns]
        return ir.Operation(span, Op.THEN, (*binds, ir.Operation(span, Op.UNKNOWN)))
