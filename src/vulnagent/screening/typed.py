"""What the calls in typed code hint at. Any such function can misuse memory, so all are relevant."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.analysis import ir, names
from vulnagent.knowledge.api import Api
from vulnagent.screening.signals import SOURCE, Signals

_BY_EFFECT = {
    **dict.fromkeys(("copy", "fill", "copy-text", "append-text", "receive", "receive-line", "scan"), "buffer-overflow"),
    **dict.fromkeys(("allocate", "duplicate", "resize"), "memory-leak"),
    "release": "use-after-free",
    "lock": "lock-misuse",
    "format": "format-string",
}


def scan(module: ir.Module, library: Api, inputs: frozenset[str]) -> Iterator[tuple[ir.Function, Signals]]:
    for function in module.functions:
        signals = {"hardcoded-credential"} if any(map(names.secret_kind, _names(function))) else set[str]()
        for row in (row for api in library.known_members(function.mentions) for row in api.calls):
            signals |= {*row.sink, row.misuse or "", SOURCE if row.source in inputs else ""}
            signals.add(_BY_EFFECT.get(row.memory.does or "", "") if row.memory else "")
        yield function, Signals(frozenset(signals - {""}), relevant=True)


def _names(function: ir.Function) -> set[str]:
    if function.kind is ir.Kind.MODULE:
        return {variable.name for variable in function.module.globals}
    return {*function.mentions, *function.variables} if function.blocks else set()
