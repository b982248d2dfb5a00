"""Database rows that are sent whole, with the password or the key that one of their columns holds."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.agents import clues
from vulnagent.agents.security.tables import Tables, columns_in, statements
from vulnagent.analysis import names, text
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site, Taint

_SELECT = re.compile(r"(?is)\s*select\s+(?:distinct\s+)?(?P<columns>.*?)\bfrom\s+\W?(?P<table>\w+)")


def review(analysis: Analysis, tables: Tables, function: Function) -> Iterator[Claim]:
    for node, call in analysis.calls(function):
        sent = call.arguments.values() if clues.has_sink(call, "response") else []
        for row in (taint for value in sent for taint in value.content() if _is_whole_row(taint)):
            if secret := next(filter(_is_secret, _selected_columns(analysis, tables, row)), None):
                site = Site(function, node.span)
                message = f"Whole rows are sent in a response, with their `{secret}` column."
                evidence = proof("security", 0.8, "the query selects that column, and nothing takes it out", site)
                yield Claim("secret-in-response", site, message, (evidence,), taint=row)


def _is_whole_row(taint: Taint) -> bool:
    """The first step of a row's path is the call that fetched it. A later key or index picks one column."""
    is_row = taint.kind == "stored" and isinstance(taint.source, text.Table) and not taint.guesses
    return is_row and all(isinstance(step, tuple) and step[:1] == ("each",) for step in taint.path[1:])


def _selected_columns(analysis: Analysis, tables: Tables, row: Taint) -> Iterator[str]:
    for query in filter(None, map(_SELECT.match, _queries(analysis, row))):
        is_all = query["columns"].strip() == "*"
        yield from sorted(tables.columns(query["table"])) if is_all else columns_in(query["columns"])


def _queries(analysis: Analysis, row: Taint) -> Iterator[str]:
    """The statement that the fetching call runs, or that its cursor ran last."""
    if row.trace is None:
        return
    fetch, _ = row.trace.steps()[0]
    for call in (call for node, call in analysis.calls(fetch.function) if node.span == fetch.span):
        cursor = call.arguments.receiver
        earlier = cursor.fields.get("#query") if cursor else None
        yield from statements(call) or (text.patterns(earlier) if earlier else ())


def _is_secret(column: str) -> bool:
    return names.secret_kind(column.removesuffix("_hash").removeprefix("hashed_")) is not None
