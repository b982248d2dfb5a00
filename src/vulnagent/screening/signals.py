"""The names that hint at a rule, taken from the library files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from vulnagent.analysis import ir, names
from vulnagent.knowledge.api import Knowledge
from vulnagent.knowledge.schema import Row

SOURCE, ROUTE, STATE = "source", "route", "shared state"

_QUIET_SINKS = {"idor", "storage", "response", "mass-assignment"}
"""Reached through names such as `get` and `filter`, and only by input that another signal finds."""
_LOGIC_ROLES = {"probes", "closes", "locks", "spawns", "verifies"}


class Signals:
    def __init__(self, knowledge: Knowledge, inputs: frozenset[str]) -> None:
        self._hints: dict[str, set[str]] = defaultdict(set)
        for name, rows in (*knowledge.calls.items(), *knowledge.reads.items()):
            owner, _, last = name.rpartition(".")
            for signal in (signal for row in rows for signal in _signals_of(row, inputs)):
                for word in knowledge.spellings(owner if last.startswith("[") else name):
                    self._hints[word.rstrip("=")].add(signal)
        for setting in knowledge.settings:
            for name in setting.names:
                self._hints[name].add(setting.misuse)

    def of_module(self, module: ir.Module) -> Iterator[tuple[ir.Function, frozenset[str]]]:
        original = {alias: getattr(value, "name", alias) for alias, value in module.imports.items()}
        for function in module.functions:
            words = {original.get(word, word) for word in function.mentions} | function.stores
            if function.kind in (ir.Kind.MODULE, ir.Kind.CLASS):
                words |= function.variables
            found = {signal for word in words & self._hints.keys() for signal in self._hints[word]}
            parameters = (parameter.name for parameter in function.parameters)
            if any(map(names.secret_kind, (*words, *function.variables, *parameters))):
                found.add("hardcoded-credential")
            if function.rebinds:
                found.add(STATE)
            yield function, frozenset(found)


def _signals_of(row: Row, inputs: frozenset[str]) -> Iterator[str]:
    yield from row.sink.keys() - _QUIET_SINKS
    yield from _LOGIC_ROLES.intersection(row.roles)
    if row.misuse:
        yield row.misuse
    if row.source in inputs:
        yield SOURCE
    if row.route or row.set:
        yield ROUTE
    if row.render:
        yield "xss"
