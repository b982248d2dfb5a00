"""Database rows that are sent whole, with the password or the key that one of their columns holds."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.agents import clues, helpers, paths
from vulnagent.agents.security.tables import Tables, columns_in, statements
from vulnagent.analysis import ir, names, text
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site, Taint
from vulnagent.analysis.values import Instance, Value

_SELECT = re.compile(r"(?is)\s*select\s+(?:distinct\s+)?(?P<columns>.*?)\bfrom\s+\W?(?P<table>\w+)")
_CHOOSE_COLUMNS = {"values", "values_list", "only", "defer", "aggregate", "with_entities", "options"}
"""Methods of an ORM's query."""


def review(analysis: Analysis, tables: Tables, function: Function) -> Iterator[Claim]:
    """A helper that only sends what it is given wakes no expert, so it is judged with its handler."""
    own = analysis.summaries[function]
    called = [callee for summary in own for callee in summary.callees] if analysis.handled_by(function) else []
    for summary in (*own, *called):
        for node, call in summary.calls.items():
            rows = list(_rows_sent(summary, call))
            for origin, row in rows if rows and not _declares_its_result(summary.function) else ():
                if secret := next(filter(_is_secret, _columns(tables, origin, row)), None):
                    site = Site(summary.function, node.span)
                    message = f"Whole rows are sent in a response, with their `{secret}` column."
                    evidence = proof("security", 0.8, "the query selects that column, and nothing takes it out", site)
                    yield Claim("secret-in-response", site, message, (evidence,), taint=row)


def _rows_sent(summary: Summary, call: CallRecord) -> Iterator[tuple[Summary, Taint]]:
    """A model's object shows its fields only when it is sent as JSON."""
    if not clues.has_sink(call, "response"):
        return
    is_json = any("json" in api.name.lower() for api in call.apis)
    for value in call.arguments.values():
        stored = (taint for taint in value.content() if taint.kind == "stored")
        for origin, row in (found for taint in stored for found in helpers.origins(summary, taint)):
            if _is_whole_row(row) and (isinstance(row.source, text.Table) or (is_json and not _is_wrapped(value, row))):
                yield origin, row


def _is_whole_row(taint: Taint) -> bool:
    """The first step of a row's path is the call that fetched it. A later key or index picks one column."""
    is_untouched = taint.kind == "stored" and not taint.guesses and not taint.marks
    return is_untouched and all(isinstance(step, tuple) and step[:1] == ("each",) for step in taint.path[1:])


def _is_wrapped(value: Value, row: Taint) -> bool:
    """In an object of another class, such as a schema, which decides what is shown."""
    return any(isinstance(atom, Instance) and atom.cls is not row.source for atom in value.atoms)


def _declares_its_result(handler: Function) -> bool:
    """The framework then sends only the declared fields."""
    decorators = (decoration.callee for decoration in clues.decorations(handler))
    options = (argument.name for each in decorators if isinstance(each, ir.Call) for argument in each.arguments)
    return handler.returns is not None or "response_model" in options


def _columns(tables: Tables, origin: Summary, row: Taint) -> Iterator[str]:
    """A shared helper runs many queries, so only those that it runs for the origin count."""
    if row.trace is None:
        return
    fetch, _ = row.trace.steps()[0]
    runs = (summary for summary in origin.reach() if summary.function is fetch.function)
    for node, call in (each for summary in runs for each in summary.calls.items()):
        if node.span != fetch.span:
            continue
        if not isinstance(row.source, Function):
            yield from _selected(tables, call, row)
        elif not any(map(_chooses_columns, ir.walk(node))):
            yield from sorted({*row.source.declared, *_assigned_names(row.source)})


def _chooses_columns(node: ir.Expr) -> bool:
    return isinstance(node, ir.Call) and bool(node.arguments) and paths.callee_name(node) in _CHOOSE_COLUMNS


def _assigned_names(model: Function) -> frozenset[str]:
    return model.variables - {method.name for method in model.module.functions if method.parent is model}


def _selected(tables: Tables, fetch: CallRecord, row: Taint) -> Iterator[str]:
    """By the statement that the call runs, or that its cursor ran last."""
    cursor = fetch.arguments.receiver
    earlier = cursor.fields.get("#query") if cursor else None
    queries = statements(fetch) or (text.patterns(earlier) if earlier else [])
    for query in filter(None, map(_SELECT.match, queries)):
        if isinstance(row.source, text.Table) and row.source.name != query["table"].lower():
            continue
        is_all = query["columns"].strip() == "*"
        yield from sorted(tables.columns(query["table"])) if is_all else columns_in(query["columns"])


def _is_secret(column: str) -> bool:
    return names.secret_kind(column.removesuffix("_hash").removeprefix("hashed_")) is not None
