"""A lambda is a function, and a record of what it captures."""

from __future__ import annotations

import re
from functools import partial

from tree_sitter import Node

from vulnagent.analysis.ir import Expr
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c import arithmetic as build
from vulnagent.languages.c import functions
from vulnagent.languages.c.datatypes import AUTO, CType, Layout, function_of, pointer_to, type_of
from vulnagent.languages.c.symbols import Automatic, Entry, Routine, Symbol
from vulnagent.languages.c.syntax import child_of_type, field, parts, text
from vulnagent.languages.cpp.expressions import Expressions
from vulnagent.languages.cpp.model import THIS, Class, ClassScope, Field

_WORD = re.compile(r"(?<![\w.])(?<!->)[A-Za-z_]\w*")


class Lambdas(Expressions):
    def on_lambda_expression(self, node: Node, span: Span) -> Expr:
        captures = self._captures(node, span)
        declarator = node.child_by_field_name("declarator")
        type = self.signature(AUTO, declarator) if declarator else function_of(AUTO)
        routine = Routine("<lambda>", type, self.scope, node, frozenset({"private"}), has_body=True)
        closure = self._closure(routine, node, captures) if captures else None
        functions.function_for(routine).parent = self.function
        functions.lower(routine)  # now, while its names mean what they do here
        if closure is None:
            return self.designator(span, routine)
        value = self.temporary(span, closure)
        for name, (type, source) in captures.items():
            place = build.member_of(span, value, name)
            if type.reference:
                self.store(span, place, self.reference_to(source, type.inner))
            else:
                self.construct(span, place, [source])
        return self.held(value)

    def _captures(self, node: Node, span: Span) -> dict[str, tuple[CType, Expr]]:
        found: dict[str, tuple[CType, Expr]] = {}

        def capture(name: str, value: Expr, by_reference: bool) -> None:
            found.setdefault(name, (pointer_to(type_of(value), "&") if by_reference else type_of(value), value))

        listed = field(node, "captures")
        for each in parts(listed):
            by_reference = text(each.prev_sibling) == "&" or text(each).startswith("&")
            if each.type == "lambda_capture_initializer":
                capture(text(field(each, "left")), self.value(field(each, "right")), by_reference)
            elif each.type in ("identifier", "this"):
                capture(text(each), self.place(each), by_reference)
        if default := child_of_type(listed, "lambda_default_capture"):
            for name in dict.fromkeys(_WORD.findall(text(field(node, "body")))):
                symbol = next(iter(self.scope.lookup(name)), None)
                owner = getattr(symbol, "owner", None)
                if symbol and (isinstance(symbol, Automatic) or (owner and owner.is_closure)):
                    capture(name, self.named(span, symbol, name), text(default) == "&")
                elif self.this_type and (owner or name == THIS):
                    capture(THIS, self.this(span), by_reference=False)
        return found

    def _closure(self, routine: Routine, node: Node, captures: dict[str, tuple[CType, Expr]]) -> CType:
        type = CType(Sort.RECORD, f"lambda at {self.scope.span(node)[0]}")
        owner = routine.owner = type.definition = Class("<lambda>", type, node, is_closure=True)
        owner.scope = routine.scope = ClassScope(self.scope, owner)
        routine.words |= {"method"}
        owner.entries["operator()"] = [Entry(self.unit, partial(_itself, routine))]
        layout = Layout(type)
        for name, (captured, _) in captures.items():
            entry = Entry(self.unit, partial(_itself, Field(name, captured, owner)))
            owner.entries[name] = [entry]
            owner.parts.append((node, entry))
            layout.add(name, captured)
        layout.finish()
        return type


def _itself(symbol: Symbol) -> Symbol:
    return symbol
