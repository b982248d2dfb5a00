"""The table of effects, and what several of them share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from vulnagent.analysis.interpreter import variables
from vulnagent.analysis.values import (
    ANY,
    NONE,
    Value,
)
from vulnagent.knowledge.schema import Row

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall


Effect = Callable[["LibraryCall", Row], Value | None]
EFFECTS: dict[str, Effect] = {}


def effect(*names: str) -> Callable[[Effect], Effect]:
    def register(function: Effect) -> Effect:
        EFFECTS.update(dict.fromkeys(names, function))
        return function

    return register


def change(this: LibraryCall, new: Value) -> Value:
    variables.mutate(this.frame, this.arguments.places.get(None), this.receiver, new)
    return NONE


def list_of(this: LibraryCall, element: Value) -> Value:
    return Value((this.frame.builtin("list"),), fields={ANY: element.nestable()}, identity=this.node)


def index_of(value: Value) -> int | None:
    known = value.constants
    return known[0] if known and len(known) == 1 and isinstance(known[0], int) else None
