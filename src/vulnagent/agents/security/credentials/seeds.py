"""Accounts that an INSERT creates with a password written in the code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents.security.credentials import literals, named
from vulnagent.agents.security.tables import INSERT, Tables, columns_in, statements
from vulnagent.analysis import names
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import HOLE, UNKNOWN, Value

_ROW = re.compile(r"\s*,?\s*\(((?:'[^']*'|\([^()]*\)|[^'()])*)\)")
_CELL = re.compile(r"(?:'[^']*'|\([^()]*\)|[^',()])+")
_QUOTED = re.compile(rf"""(['"])([^'"{HOLE}]*)\1""")
_PLACEHOLDERS = ("?", "%s")


def review(analysis: Analysis, tables: Tables, function: Function) -> Iterator[Claim]:
    for node, call in analysis.calls(function):
        site, parameters = Site(function, node.span), call.arguments.get(1) or UNKNOWN
        inserts = (insert for statement in statements(call) for insert in INSERT.finditer(statement))
        passwords = [password for insert in inserts for password in _passwords(tables, insert, parameters, site)]
        if secrets := list(filter(literals.could_be_secret, passwords)):
            evidence = proof("security", 0.9, "the text goes into a column that is named for a credential", site)
            claim = literals.claim(
                site, "An account is created with a password written in the code.", evidence, secrets
            )
            yield replace(claim, flaw=(function, "seeded"))


def _passwords(tables: Tables, insert: re.Match[str], parameters: Value, site: Site) -> Iterator[str]:
    columns = columns_in(insert["columns"]) if insert["columns"] else tables.declared(insert["table"])
    for cells in _rows(insert):
        for index, (column, cell) in enumerate(zip(columns, cells, strict=False)):
            if not names.is_credential(column):
                continue
            if quoted := _QUOTED.fullmatch(cell):
                yield quoted[2]
            elif cell in _PLACEHOLDERS:
                position = sum(earlier in _PLACEHOLDERS for earlier in cells[:index])
                yield from _bound(parameters, position, site)


def _rows(insert: re.Match[str]) -> Iterator[list[str]]:
    end = insert.end()
    while row := _ROW.match(insert.string, end):
        yield [cell.strip() for cell in _CELL.findall(row[1])]
        end = row.end()


def _bound(parameters: Value, position: int, site: Site) -> Iterator[str]:
    """The literals at one position of a row of parameters, or of each row in a list."""
    rows = [item for item in parameters.items() if item.items()] or [parameters]
    for value in (row.fields.get((position,), UNKNOWN) for row in rows):
        if value.constants and not named.is_reported_where_assigned(value, site):
            yield from value.strings
