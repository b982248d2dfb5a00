"""Lowers the expressions that C++ adds or changes."""

from __future__ import annotations

from tree_sitter import Node

from vulnagent.analysis.ir import Argument, Branch, Call, Constant, Expr, Import, Jump, Local, Raise
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c import arithmetic as build
from vulnagent.languages.c.arithmetic import converted, integer, known, unknown
from vulnagent.languages.c.datatypes import (
    BOOL,
    SIZE,
    UNKNOWN,
    VOID,
    CType,
    array_of,
    function_of,
    pointer_to,
    type_of,
)
from vulnagent.languages.c.expressions import sign_of
from vulnagent.languages.c.symbols import Automatic, Symbol
from vulnagent.languages.c.syntax import child_of_type, field, inner_declarator, parts, text, unwrapped
from vulnagent.languages.cpp.calls import Calls
from vulnagent.languages.cpp.model import Braces, Field
from vulnagent.languages.cpp.special import CONSTRUCT, DESTROY, is_plain
from vulnagent.languages.cpp.spelling import simple_name, split, without_arguments

_OPPOSITES = {"!=": "==", ">=": "<"}


def is_object(value: Expr) -> bool:
    return type_of(value).definition is not None


class Expressions(Calls):
    tries: tuple[int, ...] = ()
    """How many scopes were open at each `try` that encloses this point."""

    def named(self, span: Span, symbol: Symbol, name: str) -> Expr:
        if isinstance(symbol, Field):
            whole = build.pointee(span, self.this(span, symbol.owner))
            return self._field(span, whole, symbol)
        if isinstance(symbol, Automatic) and symbol.name not in self.variables:  # another function's
            return unknown(span, symbol.type.referent)
        return self.dereferenced(super().named(span, symbol, name))

    def _field(self, span: Span, whole: Expr, member: Field) -> Expr:
        place = build.member_of(span, whole, member.name)
        place.type = member.type.complete()
        return self.dereferenced(place)

    def on_qualified_identifier(self, node: Node, span: Span) -> Expr:
        found, name = self.meanings(node), without_arguments(text(node))
        return self.folded(found[0], self.named(span, found[0], name)) if found else self.undeclared(span, name)

    on_template_function = on_qualified_identifier

    def on_this(self, node: Node, span: Span) -> Expr:
        return self.this(span)

    def on_user_defined_literal(self, node: Node, span: Span) -> Expr:
        return self.value(parts(node)[0])

    def on_parameter_pack_expansion(self, node: Node, span: Span) -> Expr:
        return unknown(span)

    def on_field_expression(self, node: Node, span: Span) -> Expr:
        if field(node, "operator").type == ".*":
            return unknown(span, UNKNOWN, self.value(field(node, "argument")))
        return self.member(span, self.receiver(node, span), field(node, "field"))

    def member(self, span: Span, receiver: Expr, name: Node) -> Expr:
        owner = type_of(receiver).definition
        found = self.meanings(name) if split(name)[0] else owner.member(simple_name(name)) if owner else []
        if not found:
            return build.member_of(span, receiver, simple_name(name))
        if not isinstance(found[0], Field):
            return self.folded(found[0], self.named(span, found[0], text(name)))
        place = self._field(span, receiver, found[0])
        if not self.is_lvalue(receiver):
            self.expiring.add(place)
        return place

    def on_subscript_expression(self, node: Node, span: Span) -> Expr:
        base = self.value(field(node, "argument"))
        keys = self.arguments(node.child_by_field_name("indices")) or [unknown(span)]
        if self.methods(type_of(base), "operator[]"):
            return self.call_member(span, base, "operator[]", keys)
        base = self.as_scalar(base, pointer_to(VOID))
        return build.item(
            span,
            base,
            self.promoted_argument(keys[0]) if isinstance(keys[0], Braces) else self.as_scalar(keys[0], SIZE),
        )

    def unary(self, span: Span, sign: str, value: Expr) -> Expr:
        if is_object(value) and (call := self.operator(span, sign, [value])):
            return call
        return super().unary(span, sign, self.as_scalar(value, pointer_to(VOID) if sign == "*" else BOOL))

    def binary(self, span: Span, sign: str, left: Expr, right: Expr) -> Expr:
        if is_object(left) or is_object(right):
            if call := self.operator(span, sign, [left, right]):
                return call
            if sign in _OPPOSITES and (call := self.operator(span, _OPPOSITES[sign], [left, right])):
                return build.negated(span, self.settled(call), BOOL)
            left, right = self.as_scalar(left, _scalar(right)), self.as_scalar(right, _scalar(left))
        if is_object(left) or is_object(right) or (sign == ">>" and "stream" in left.type.name):
            return self.call_outside(span, f"{without_arguments(left.type.name)}::operator{sign}", [left, right])
        result = super().binary(span, sign, left, right)
        if sign in build.COMPARISONS:
            result.type = BOOL
        return result

    def assign(self, span: Span, sign: str, place: Expr, source: Node) -> Expr:
        if is_object(place):
            value = self.argument(source)
            return self.operator(span, sign, [place, value]) or self.call_member(
                span, place, f"operator{sign}", [value]
            )
        if not isinstance(place, build.PLACES):
            return self.value(source)
        if sign == "=":
            self.store(span, place, self.initial_value(type_of(place), source))
        else:
            self.update(span, sign[:-1], place, self.as_scalar(self.value(source), type_of(place)))
        return place

    def step(self, node: Node, span: Span, keep_old: bool) -> Expr:
        place, sign = self.place(field(node, "argument")), sign_of(node)
        if not is_object(place):
            return self.stepped(span, sign, place, keep_old)
        operands = [place, integer(span, 0)] if node.children[0].is_named else [place]
        return self.settled(self.operator(span, sign, operands) or self.call_member(span, place, f"operator{sign}", []))

    def condition(self, node: Node, then: int, otherwise: int) -> None:
        node = unwrapped(node)
        if node.type == "unary_expression" and sign_of(node) == "!":
            operand = unwrapped(field(node, "argument"))
            if operand.type == "binary_expression" and sign_of(operand) in ("&&", "||"):
                self.condition(operand, otherwise, then)
            else:
                self.graph.close(Branch(self.tested(operand, negate=True), otherwise, then))
        else:
            super().condition(node, then, otherwise)

    def tested(self, node: Node, negate: bool = False) -> Expr:
        """Its temporaries end here, since other paths never made them."""
        with self.full_expression():
            test = self.value(node)
            if negate and is_object(test) and (call := self.operator(test.span, "!", [test])):
                test = build.negated(test.span, self.settled(call))
            test = self.as_scalar(test)
            test = unknown(test.span, BOOL, test) if is_object(test) else test
            return self.saved(test) if self.temporaries and not isinstance(test, Constant) else test

    def alternative(self, node: Node, other: Expr | None) -> Expr:
        with self.full_expression():
            value = self.value(node)
            type = type_of(other) if other and is_object(other) else type_of(value)
            if type.definition and value.type is not VOID:
                value = self.settled_copy(value, type)
            elif other and is_object(value):
                value = self.as_scalar(value, type_of(other))
            if type.points:  # it may point into them, so they must outlive the branch
                self.temporaries.clear()
            return self.saved(value) if self.temporaries and value.type.sort is not Sort.RECORD else value

    def on_conditional_expression(self, node: Node, span: Span) -> Expr:
        count = len(self.variables)
        result = super().on_conditional_expression(node, span)
        return (
            self.held(result)
            if isinstance(result, Local) and result.name == f"%{count}" and result not in self.temporaries
            else result
        )

    def initial_value(self, type: CType, node: Node) -> Expr:
        if node.type == "argument_list" or (type.reference and node.type == "initializer_list"):
            if len(given := parts(node)) != 1 or type.definition:
                return self.made(self.scope.span(node), type.referent, self.arguments(node))
            node = given[0]
        if node.type == "initializer_list":
            if self.is_like_c(type, node):
                return super().initial_value(type, node)
            if type.sort is Sort.ARRAY and type.length is None:
                type = array_of(type.inner, len(parts(node)))
            return self.made(self.scope.span(node), type, [self.braces(node)])
        if type.reference:
            return self._bound(type, unwrapped(node))
        return self.owned(self.lower(node), type)

    def _bound(self, type: CType, node: Node) -> Expr:
        first = node.child_by_field_name("consequence") if node.type == "conditional_expression" else None
        if first is None:
            return self.reference_to(self.place(node), type.inner)
        span, count = self.scope.span(node), len(self.temporaries)
        result = self.temporary(span, pointer_to(type.inner))
        yes, no, done = (self.graph.label() for _ in range(3))
        self.condition(field(node, "condition"), yes, no)
        for label, arm in ((yes, first), (no, field(node, "alternative"))):
            self.graph.start(label)
            self.store(span, result, self._bound(type, unwrapped(arm)))
            self.graph.close(Jump(done))
        self.graph.start(done)
        del self.temporaries[count:]  # only one path made each
        return result

    def on_compound_literal_expression(self, node: Node, span: Span) -> Expr:
        type = self.specifier(field(node, "type"))
        if self.is_like_c(type, field(node, "value")):
            return super().on_compound_literal_expression(node, span)
        return self.held(self.made(span, type, [self.braces(field(node, "value"))]))

    def on_new_expression(self, node: Node, span: Span) -> Expr:
        specifier, given = field(node, "type"), node.child_by_field_name("arguments")
        type = self.specifier(specifier)
        after = self.scope.written(specifier.end_byte, specifier.end_byte + 16)
        for _ in range(after[: len(after) - len(after.lstrip("* "))].count("*")):  # `prepare` took them out
            type = pointer_to(type)
        lengths: list[Node] = []
        declarator = node.child_by_field_name("declarator")
        while declarator:
            lengths.append(field(declarator, "length"))
            declarator = child_of_type(declarator, "new_declarator") or inner_declarator(declarator)
        for length in reversed(lengths[1:]):
            type = array_of(type, self.constant(length))
        count = converted(self.value(lengths[0]), SIZE) if lengths else None
        size = self.size_of(span, type)
        size = size if count is None else count if known(size) == 1 else build.binary(span, "*", count, size)
        placement = node.child_by_field_name("placement")
        may_fail = "nothrow" in text(placement)
        if placement and not may_fail and len(parts(placement)) == 1:
            pointer = self.cast(span, self.value(parts(placement)[0]), pointer_to(type))
        else:
            name = "operator new" + "[]" * bool(lengths) + " nothrow" * may_fail
            pointer = self.primitive(span, name, pointer_to(type), size)
        if given is None and is_plain(type, CONSTRUCT) and type.sort is not Sort.UNKNOWN:
            return pointer
        pointer = self.saved(pointer)
        made, done = self.graph.label(), self.graph.label()
        if may_fail:
            self.graph.close(Branch(pointer, made, done))
        self.graph.start(made)
        if count:
            self._fill_new_array(span, pointer, count, size, given)
        elif given:
            self.initialise(build.pointee(span, pointer), given, span)
        else:
            self.construct(span, build.pointee(span, pointer), [], zeroed=type.sort is Sort.UNKNOWN)
        self.graph.start(done)
        return pointer

    def _fill_new_array(self, span: Span, pointer: Expr, count: Expr, size: Expr, given: Node | None) -> None:
        if given:
            self.drop(self.primitive(span, "memset", pointer_to(VOID), pointer, integer(span, 0), size))
        values = self.arguments(given)
        for index, value in enumerate(values):
            self.construct(span, build.item(span, pointer, integer(span, index)), [value])
        if not is_plain(type_of(pointer).inner, CONSTRUCT):
            self.for_each(span, pointer, count, lambda element: self.construct(span, element, []), len(values))

    def primitive(self, span: Span, name: str, result: CType, *values: Expr) -> Expr:
        return Call(span, Import(span, name, type=function_of(result)), tuple(map(Argument, values)), type=result)

    def on_delete_expression(self, node: Node, span: Span) -> Expr:
        pointer = self.as_scalar(self.value(parts(node)[-1]), pointer_to(VOID))
        is_array, type = "[" in self.scope.written(node.start_byte, parts(node)[-1].start_byte), type_of(pointer).inner
        owner = type.definition
        if owner and (owner.is_polymorphic or not is_plain(type, DESTROY)):
            pointer = pointer if isinstance(pointer, Local) else self.saved(pointer)
            present, done = self.graph.label(), self.graph.label()
            self.graph.close(Branch(pointer, present, done))
            self.graph.start(present)
            if is_array:  # the count is not kept, so the elements' resources are given up on
                self.drop(self.primitive(span, "__destroy_elements", VOID, pointer))
            else:
                self.destroy(span, build.pointee(span, pointer), exact=False)
            self.graph.start(done)
        return self.primitive(span, "operator delete" + "[]" * is_array, VOID, pointer)

    def on_throw_statement(self, node: Node, span: Span) -> Expr:
        with self.full_expression():
            given = parts(node)
            value = self.value(given[0]) if given else unknown(span)
            self.adopt(value)
            value = value if isinstance(value, Constant | Local) else self.saved(value)
        self.unwind(self.tries[-1] if self.tries else 0, span)
        self.graph.close(Raise(span, value))
        return unknown(span, VOID)


def _scalar(value: Expr) -> CType:
    return SIZE if is_object(value) else type_of(value)
