"""Small questions about expressions and values that several agents ask."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.analysis import ir, names
from vulnagent.analysis.ir import Function
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site, Taint
from vulnagent.analysis.values import Value

_LONGEST_NAME = 80
"""Longer text is prose or data, and its words say nothing about the code."""


def has_kind(value: Value | None, *kinds: str) -> bool:
    return value is not None and any(taint.kind in kinds for taint in value.content())


def has_sink(call: CallRecord, name: str) -> bool:
    return any(name in row.sink for row in call.rows)


def has_source(call: CallRecord, kind: str) -> bool:
    return any(row.source == kind for row in call.rows)


def changes_data(call: CallRecord) -> bool:
    return call.has_role("writes") or has_sink(call, "command-injection")


def text_of(expr: ir.Expr | None) -> str:
    """Empty unless the expression is a literal text."""
    return expr.value if isinstance(expr, ir.Constant) and isinstance(expr.value, str) else ""


def name_of(expr: ir.Expr) -> str:
    """The variable, attribute or literal key that an expression ends in."""
    if isinstance(expr, ir.Item):
        return text_of(expr.key)
    return expr.name if isinstance(expr, ir.Local | ir.Attribute) else ""


def words_in(expr: ir.Expr) -> set[str]:
    """The words of all the names and texts in an expression."""
    return {word for node in ir.walk(expr) for word in words_of(node)}


def words_of(node: ir.Expr) -> tuple[str, ...]:
    return names.words((name_of(node) or text_of(node))[:_LONGEST_NAME])


def words_of_keys(taint: Taint) -> set[str]:
    """The words of the keys and attributes that an input was read under."""
    return {word for step in taint.path if isinstance(step, str) for word in names.words(step)}


def encloses(outer: Site, inner: Site) -> bool:
    return outer.function is inner.function and outer.span[0] <= inner.span[0] and inner.span[1] <= outer.span[1]


def branches(summary: Summary) -> Iterator[tuple[int, ir.Expr, Value]]:
    """Each condition that was evaluated, with its block and its value."""
    for block, value in summary.tests.items():
        branch = summary.function.blocks[block].exit
        if isinstance(branch, ir.Branch):
            yield block, branch.test, value


def decorations(function: Function) -> list[ir.Call]:
    """The calls that apply a definition's decorators, outermost first."""
    blocks = function.parent.blocks if function.parent else []
    for statement in (statement for block in blocks for statement in block.body):
        applied, inner = [], statement.value if isinstance(statement, ir.Assign) else statement
        while isinstance(inner, ir.Call) and inner.decorates:
            applied.append(inner)
            inner = inner.arguments[0].value
        if isinstance(inner, ir.Define) and inner.definition is function:
            return applied
    return []


def is_given(call: CallRecord, *kinds: str) -> bool:
    """Whether an argument or the receiver holds a value of one of the kinds."""
    return any(has_kind(value, *kinds) for value in (call.arguments.receiver, *call.arguments.values()))
