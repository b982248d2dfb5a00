"""What the project's own SQL shows of its tables."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from vulnagent.agents import clues
from vulnagent.analysis import text
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import CallRecord

_CREATE = re.compile(r"(?is)\bcreate\s+table\s+(?:if\s+not\s+exists\s+)?\W?(?P<table>\w+)\W?\s*\((?P<columns>[^;]*)")
INSERT = re.compile(r"(?is)\binto\s+\W?(?P<table>\w+)[`\"\]]?\s*(?:\((?P<columns>[^()]*)\))?\s*values\s*(?=\()")
_FIRST_WORD_OF_ITEM = re.compile(r"(?:^|,)\s*[`\"\[]?([A-Za-z_]\w*)")


def statements(call: CallRecord) -> list[str]:
    """The SQL that a call runs, with a hole for what is unknown."""
    query = call.arguments.get(0) if clues.has_sink(call, "sql-injection") else None
    return text.patterns(query.fields.get("#sql", query)) if query else []


def columns_in(listing: str) -> list[str]:
    return _FIRST_WORD_OF_ITEM.findall(listing.lower())


class Tables:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def declared(self, table: str) -> list[str]:
        """Its columns in order. Empty unless the code creates it."""
        return self._created.get(table.lower(), [])

    def columns(self, table: str) -> set[str]:
        """Those that the code declares or fills."""
        return self._filled[table.lower()].union(self.declared(table))

    @cached_property
    def _created(self) -> dict[str, list[str]]:
        return dict(self._listings(_CREATE))

    @cached_property
    def _filled(self) -> dict[str, set[str]]:
        filled = defaultdict(set)
        for table, columns in self._listings(INSERT):
            filled[table].update(columns)
        return filled

    def _listings(self, pattern: re.Pattern[str]) -> Iterator[tuple[str, list[str]]]:
        calls = (call for function in self._analysis.summaries for _, call in self._analysis.calls(function))
        for statement in (statement for call in calls for statement in statements(call)):
            for match in pattern.finditer(statement):
                yield match["table"].lower(), columns_in(match["columns"] or "")
