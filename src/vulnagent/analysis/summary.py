"""What one run of a function leaves behind: for its callers, and for the agents."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.hazard import Hazard
from vulnagent.analysis.taint import Facts, Site, Taints
from vulnagent.analysis.values import NOTHING, Value
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.schema import Row

if TYPE_CHECKING:
    from vulnagent.analysis.machine.contracts import Contract


class Slot(NamedTuple):
    """State that outlives a call: a module's variable, a field of all instances, a library's setting."""

    owner: Hashable
    name: str


class Sink(NamedTuple):
    name: str
    """A rule, or a shared place such as `log`."""
    site: Site
    callee: str
    about: tuple[str, ...]
    """The known text of the call's main argument, such as its query or its pattern."""
    owner: ir.Function | None
    """The project's class that a database call works on."""
    needs: str | None = None
    without: str | None = None
    note: str = ""
    unencoded: bool = False


class Misuse(NamedTuple):
    rule: str
    site: Site
    callee: str
    note: str
    literal: Value | None = None


@dataclass(slots=True)
class Arguments:
    positional: list[Value] = field(default_factory=list)
    keywords: dict[str, Value] = field(default_factory=dict)
    receiver: Value | None = None
    more: Value | None = None
    """Any element of a sequence of unknown length that is unpacked into the call."""
    mapping: Value | None = None
    """A mapping with unknown keys that is unpacked into the call."""
    places: dict[int | str | None, ir.Expr] = field(default_factory=dict)
    """Where each was read from, by position or keyword; None is the receiver."""

    def on(self, receiver: Value | None) -> Arguments:
        return Arguments(self.positional, self.keywords, receiver, self.more, self.mapping, self.places)

    def values(self) -> list[Value]:
        return [*self.positional, *self.keywords.values(), *filter(None, (self.more, self.mapping))]

    def get(self, position: int, keyword: str = "") -> Value | None:
        return self.positional[position] if position < len(self.positional) else self.keywords.get(keyword)


@dataclass(slots=True)
class CallRecord:
    block: int
    arguments: Arguments
    apis: list[Api] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    callees: list[Summary] = field(default_factory=list)

    def has_role(self, *roles: str) -> bool:
        return bool(self.rows) and any(role in row.roles for row in self.rows for role in roles)


class StoreRecord(NamedTuple):
    block: int
    owner: Value | None
    """The object whose attribute or item is written."""
    value: Value


@dataclass(slots=True, eq=False)
class Summary:
    """It speaks of the arguments through placeholders, so that it serves every call with arguments like them."""

    function: ir.Function
    result: Value = NOTHING
    """NOTHING if the function never returns."""
    raised: Value = NOTHING
    facts: Facts = ()
    """What holds whenever it returns."""
    changed: dict[int, Value] = field(default_factory=dict)
    """The arguments that it writes to, as it leaves them."""
    variables: dict[str, Value] = field(default_factory=dict)
    open_sinks: dict[Sink, Taints] = field(default_factory=dict)
    """Reached by whatever the caller passes."""
    open_writes: dict[Slot, Value] = field(default_factory=dict)
    globals: dict[str, Value] = field(default_factory=dict)
    """What it may leave in the variables of the page that calls it."""

    sinks: dict[Sink, Taints] = field(default_factory=dict)
    """Reached by values whose source is known."""
    misuses: dict[tuple[str, Site], Misuse] = field(default_factory=dict)
    calls: dict[ir.Expr, CallRecord] = field(default_factory=dict)
    stores: dict[ir.Assign, StoreRecord] = field(default_factory=dict)
    tests: dict[int, Value] = field(default_factory=dict)
    """The condition that ends a block."""
    comparisons: dict[ir.Operation, tuple[Value, Value]] = field(default_factory=dict)
    identities: set[ir.Expr] = field(default_factory=set)
    """The attributes that it reads from the caller's identity."""
    returns: dict[int, Value] = field(default_factory=dict)
    """What a block returns or raises."""

    contract: Contract | None = None
    """For typed code, in place of the result and the changes. None if it was not run to its end."""
    hazards: list[Hazard] = field(default_factory=list)

    callees: dict[Summary, None] = field(default_factory=dict)
    callers: dict[Summary, None] = field(default_factory=dict)
    stale: bool = False
    is_page: bool = False
    """Shared state that it read has changed since."""

    def reach(self) -> list[Summary]:
        """Itself and all that it calls, nearest first."""
        return reach([self])


def reach(starts: Iterable[Summary]) -> list[Summary]:
    seen = dict.fromkeys(starts)
    found = list(seen)
    for summary in found:
        found += (fresh := [callee for callee in summary.callees if callee not in seen])
        seen.update(dict.fromkeys(fresh))
    return found
