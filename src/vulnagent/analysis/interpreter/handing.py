"""Runs the functions that are handed to a library, where its rows do not say how."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import calls
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.values import NOTHING, Value, join

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall


def is_callback(value: Value) -> bool:
    definition = calls.definition_of(value)
    return definition is not None and definition.kind is not ir.Kind.CLASS


def result_of(this: LibraryCall, function: Value) -> Value:
    """What it returns for any arguments. What else it does is left out."""
    before, result = this.frame.state.copy(), NOTHING
    with suppress(Unreachable):
        result = calls.call(this.frame, function, Arguments(), this.node) if is_callback(function) else NOTHING
    this.frame.state = before
    return result


def run_callbacks(this: LibraryCall, given: Value) -> Value:
    """Each may or may not run, with `given` for every argument. Gives what they return."""
    frame, results = this.frame, NOTHING
    for callback in filter(is_callback, this.arguments.positional):
        before = frame.state.copy()
        with suppress(Unreachable):
            results = join(results, calls.call(frame, callback, Arguments(more=given), this.node))
        frame.state.absorb(before)
    return results
