"""Where a program saves input, which decides whether text that it reads back is worth distrusting."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from vulnagent.agents.security.tables import assigned
from vulnagent.analysis import names
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import Sink
from vulnagent.analysis.taint import INPUT, Taint
from vulnagent.analysis.text import QUOTES, Table, has_gap_in_tag, table_of
from vulnagent.analysis.values import HOLE

_SAVES_NOTHING = re.compile(r"(?i)\s*(select|delete)")
_NUMBER = re.compile(r"\$?(num_|total_|[a-z]id$)")
_KEPT_IN = re.compile(r"stored in `(\$\w+)`")


class Write(NamedTuple):
    place: Function | Table | None
    """None is one that we cannot name."""
    columns: frozenset[str]
    """Those that it may go into. Empty if they are not known."""
    has_tags: bool
    has_quotes: bool
    """Escaping for a statement does not count: the database undoes it."""
    is_spliced: bool
    """It is part of a statement's text, and no parameter or field."""


class StoredInput:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def may_be(self, read: Taint, sink: Sink) -> bool:
        """A model and a table may be one and the same, so only places of one sort can be told apart."""
        in_tag = any(map(has_gap_in_tag, sink.about))
        writes = [write for write in self._writes if write.has_tags or in_tag]
        writes = [write for write in writes if type(write.place) is not type(read.source) or write.place == read.source]
        if not sink.site.function.module.dialect.shares_variables:
            return bool(writes)
        # A page prints its numbers and flags with no escaping, so there the column matters.
        return _may_be_text_of(read, writes)

    def may_hold_quotes(self, read: Taint) -> bool:
        """Statements are full of values from the database, so input must be seen to go into this very place."""
        writes = (write for write in self._writes if write.has_quotes and write.place == read.source)
        return _may_be_text_of(read, writes)

    @cached_property
    def _writes(self) -> set[Write]:
        writes = set()
        for sink, taint, _ in (flow for found in self._analysis.flows.values() for flow in found):
            is_saved = sink.name in ("storage", "sql-injection") and not _SAVES_NOTHING.match(sink.about[0])
            escapers = [label for label in taint.labels if label.clears & {"all", "xss"}]
            if is_saved and taint.kind in INPUT and all(label.fails_at == "in-tag" for label in escapers):
                place = sink.owner or table_of(sink.about[0])
                has_quotes = not any("'" in label.absent for label in taint.labels)
                writes.add(Write(place, _columns(sink, taint), not escapers, has_quotes, "prefixed" in taint.marks))
        return writes


def _may_be_text_of(read: Taint, writes: Iterable[Write]) -> bool:
    column = _column(read)
    is_number = any(names.is_numeric(name) or _NUMBER.match(name) for name in (column or "", *_variables(read)))
    return not is_number and any(_may_fill(write, read.source, column) for write in writes)


def _may_fill(write: Write, place: Hashable, column: str | None) -> bool:
    if column and write.columns:
        return column in write.columns
    return write.place == place or not (write.columns or write.is_spliced)


def _column(read: Taint) -> str | None:
    return next((step.lstrip("$").lower() for step in reversed(read.path) if isinstance(step, str)), None)


def _columns(sink: Sink, taint: Taint) -> frozenset[str]:
    """A value between quotes is in none of the columns that are filled with a bare one."""
    pairs = [pair for statement in sink.about for pair in assigned(statement)]
    if any(HOLE in column for column, _ in pairs):
        return frozenset()
    is_quoted = not taint.marks.isdisjoint(QUOTES.values())
    found = [column for column, cell in pairs if (HOLE in cell and cell[0] in "'\"") or not is_quoted]
    return frozenset(found or (column for column, _ in pairs))


def _variables(read: Taint) -> Iterator[str]:
    """Those that it was kept in."""
    steps = read.trace.steps() if read.trace else ()
    return (kept[1] for _, note in steps if (kept := _KEPT_IN.fullmatch(note)))
