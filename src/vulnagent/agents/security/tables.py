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
from vulnagent.analysis.values import HOLE, UNKNOWN, Value, constant

_CREATE = re.compile(r"(?is)\bcreate\s+table\s+(?:if\s+not\s+exists\s+)?\W?(?P<table>\w+)\W?\s*\((?P<columns>[^;]*)")
_INSERT = re.compile(r"(?is)\binto\s+\W{0,2}(?P<table>\w+)[`\"\]]?\s*(?:\((?P<columns>[^()]*)\))?\s*values\s*(?=\()")
_SET = re.compile(r"(?is)\bset\s(.*?)(?:\bwhere\b|$)")
_FIRST_WORD_OF_ITEM = re.compile(r"(?:^|,)\s*[`\"\[]?([A-Za-z_]\w*)")
_ROW = re.compile(r"\s*,?\s*\(((?:'[^']*'|\([^()]*\)|[^'()])*)\)")
_CELL = re.compile(r"(?:'[^']*'|\([^()]*\)|[^',()])+")
_QUOTED = re.compile(rf"""(['"])([^'"{HOLE}]*)\1""")
_PLACEHOLDERS = ("?", "%s")


def statements(call: CallRecord) -> list[str]:
    """The SQL that a call runs, with a hole for what is unknown."""
    query = call.arguments.get(0) if clues.has_sink(call, "sql-injection") else None
    return text.patterns(query.fields.get("#sql", query)) if query else []


def columns_in(listing: str) -> list[str]:
    return _FIRST_WORD_OF_ITEM.findall(listing.lower())


def assigned(statement: str) -> Iterator[tuple[str, str]]:
    """Each column that an INSERT or an UPDATE fills, with the text that stands for its value."""
    for insert in _INSERT.finditer(statement):
        columns = [column.strip(' `"\n\t').lower() for column in (insert["columns"] or HOLE).split(",")]
        cells = next(_rows(insert), [])
        yield from zip(columns, cells if len(cells) == len(columns) else [HOLE] * len(columns), strict=True)
    if changes := _SET.search(statement):
        for change in _CELL.findall(changes[1]):
            column, _, cell = change.partition("=")
            yield column.rpartition(".")[2].strip(' `"\n\t').lower(), cell.strip() or HOLE


class Tables:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def declared(self, table: str) -> list[str]:
        """Its columns in order. Empty unless the code creates it."""
        return self._created.get(table.lower(), [])

    def columns(self, table: str) -> set[str]:
        """Those that the code declares or fills."""
        return self._filled[table.lower()].union(self.declared(table))

    def inserted(self, call: CallRecord) -> Iterator[tuple[str, Value]]:
        """The columns that a call fills, each with the text or the parameter that goes into it."""
        for insert in (insert for statement in statements(call) for insert in _INSERT.finditer(statement)):
            columns = columns_in(insert["columns"]) if insert["columns"] else self.declared(insert["table"])
            for cells in _rows(insert):
                yield from _filled_by(columns, cells, call.arguments.get(1) or UNKNOWN)

    @cached_property
    def _created(self) -> dict[str, list[str]]:
        return dict(self._listings(_CREATE))

    @cached_property
    def _filled(self) -> dict[str, set[str]]:
        filled = defaultdict(set)
        for table, columns in self._listings(_INSERT):
            filled[table].update(columns)
        return filled

    def _listings(self, pattern: re.Pattern[str]) -> Iterator[tuple[str, list[str]]]:
        calls = (call for function in self._analysis.summaries for _, call in self._analysis.calls(function))
        for statement in (statement for call in calls for statement in statements(call)):
            for match in pattern.finditer(statement):
                yield match["table"].lower(), columns_in(match["columns"] or "")


def _rows(insert: re.Match[str]) -> Iterator[list[str]]:
    end = insert.end()
    while row := _ROW.match(insert.string, end):
        yield [cell.strip() for cell in _CELL.findall(row[1])]
        end = row.end()


def _filled_by(columns: list[str], cells: list[str], parameters: Value) -> Iterator[tuple[str, Value]]:
    """The parameters are one row, or a list of rows."""
    rows = [item for item in parameters.items() if item.items()] or [parameters]
    position = 0
    for column, cell in zip(columns, cells, strict=False):
        if quoted := _QUOTED.fullmatch(cell):
            yield column, constant(quoted[2])
        elif cell in _PLACEHOLDERS:
            yield from ((column, row.fields.get((position,), UNKNOWN)) for row in rows)
            position += 1
