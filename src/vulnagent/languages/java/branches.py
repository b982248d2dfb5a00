"""Lowers branches and loops. A loop that counts through a text, an array or a list becomes a loop over its elements.

The engine then knows that a check of each element is a check of the whole.
"""

from __future__ import annotations

import re
from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import SourceFile
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.java.expressions import Expressions
from vulnagent.languages.java.names import dotted
from vulnagent.languages.java.outline import name_of

_COUNTS_FROM_ZERO = re.compile(r"for\(int(\w+)=0(?:,[^;]*)?;\1<([\w.()]+);(?:\1\+\+|\+\+\1)\)")
_LENGTH = re.compile(r"(\w+)\.(length\(\)|length|size\(\))")
_READING = {"length()": "{}.charAt({})", "length": "{}[{}]", "size()": "{}.get({})"}
"""How an element is read, by the way in which the length is."""
_IS_ONE_OF = re.compile(r"\((\w+)=='\\?.'(?:\|\|\1=='\\?.')*\)")
_WRITES_AN_ESCAPE = re.compile(r"""\{?\w+\.(?:append|write)\((\w+|(['"])\\?['"\\`]\2)\);\}?""")
_LONGEST_ESCAPE = 200


class Branches(Expressions):
    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        self._taken: dict[str, ir.Local] = {}
        """What each loop has taken, by the code that reads it."""

    def _on_while_statement(self, node: Node) -> None:
        test, body = partial(self.expression, field(node, "condition")), self.later(field(node, "body"))
        self.write_loop(test, body, tests_first=node.type == "while_statement")

    _on_do_statement = _on_while_statement

    def _on_enhanced_for_statement(self, node: Node) -> None:
        name, declared = field(node, "name"), field(node, "type")

        def take(element: ir.Expr) -> None:
            self.emit(ir.Assign(name.byte_range, self.declare(name, declared), self.typed(element, declared)))

        with self.scope.block():
            self.write_for_each(self.expression(field(node, "value")), take, self.later(field(node, "body")))

    def _on_for_statement(self, node: Node) -> None:
        condition, body = node.child_by_field_name("condition"), field(node, "body")

        def update() -> None:
            for each in node.children_by_field_name("update"):
                self.statement(each)

        with self.scope.block():
            for each in node.children_by_field_name("init"):
                self.statement(each)
            if not self._write_over_elements(node, body):
                self.write_loop(partial(self.expression, condition) if condition else None, self.later(body), update)

    def _write_over_elements(self, node: Node, body: Node) -> bool:
        """Says whether the loop is of that kind."""
        heading = "".join(self.module.source.text((node.start_byte, body.start_byte)).split())
        if not (counted := _COUNTS_FROM_ZERO.fullmatch(heading)):
            return False
        span, (counter, bound) = field(node, "condition").byte_range, counted.groups()
        if not (length := _LENGTH.fullmatch(self.spelled_out(bound))):
            return False
        declared = self.type_of_name(length[1])
        if length[2] == "size()" and not (declared and "".join(dotted(declared)).endswith(("List", "Vector"))):
            return False
        reading, written = _READING[length[2]].format(length[1], counter), text(body)
        changes = rf"{re.escape(reading)}\s*[-+|&^]?=[^=]|\b{length[1]}(\.set\(|\s*=[^=])"
        if reading not in written or re.search(changes, written):
            return False
        element = self._taken[reading] = self.scope.temporary(span)

        def take(value: ir.Expr) -> None:
            self.emit(ir.Assign(span, element, value))
            self.emit(ir.Assign(span, self.scope.rebind(counter, span), building.unknown(span)))

        self.write_for_each(self.value_named(length[1], span), take, self.later(body))
        self._taken.pop(reading, None)
        return True

    def _on_if_statement(self, node: Node) -> None:
        otherwise = node.child_by_field_name("alternative")
        test, then = field(node, "condition"), field(node, "consequence")
        escaped = None if otherwise else _escaped_character(test, then)
        write_then = self.later(then)
        if escaped and self.is_variable(escaped):  # with its escape, it is no more than some harmless text
            span = test.byte_range
            write_then = partial(self.emit, ir.Assign(span, self.scope.rebind(escaped, span), building.unknown(span)))
        self.write_if(self.expression(test), write_then, self.later(otherwise) if otherwise else None)

    def _element(self, node: Node) -> ir.Expr | None:
        taken = self._taken.get(text(node)) if self._taken else None
        return taken and ir.Local(node.byte_range, taken.name)

    def _array_access(self, node: Node) -> ir.Expr:
        return self._element(node) or super()._array_access(node)

    def _method_invocation(self, node: Node) -> ir.Expr:
        if name_of(node) not in ("charAt", "get"):
            return super()._method_invocation(node)
        subject, indices = node.child_by_field_name("object"), parts(field(node, "arguments"))
        if name_of(node) == "charAt" and subject and [each.type for each in indices] == ["update_expression"]:
            # As in `text.charAt(next++)`, in a loop of any other shape.
            taken = ir.Operation(node.byte_range, ir.Op.EACH, (self.expression(subject),))
            return building.in_turn(node.byte_range, [self.expression(indices[0]), taken])
        return self._element(node) or super()._method_invocation(node)


def _escaped_character(test: Node, then: Node) -> str | None:
    """The variable in `if (c == '"') out.append('"');`, which doubles a quote or puts a backslash before it."""
    if then.end_byte - test.start_byte > _LONGEST_ESCAPE:
        return None
    tested = _IS_ONE_OF.fullmatch("".join(text(test).split()))
    written = tested and _WRITES_AN_ESCAPE.fullmatch("".join(text(then).split()))
    return tested[1] if tested and written and (written[2] or written[1] == tested[1]) else None
