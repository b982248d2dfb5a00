"""Rights that callers can give to themselves."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.agents import clues
from vulnagent.agents.security import bindings
from vulnagent.agents.security.bindings import Binding, Form
from vulnagent.agents.security.tables import Tables
from vulnagent.analysis import ir
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import Summary
from vulnagent.analysis.taint import Site, Taint
from vulnagent.analysis.values import Value

_RANKS = {"admin", "administrator", "role", "staff", "superuser", "privilege", "privileged", "moderator"}
_PRIVILEGED_FIELD = re.compile(r"(?i)(is_?)?(admin|staff|superuser)|roles?")


def taken_from_cookies(analysis: Analysis, function: Function) -> Iterator[Claim]:
    for summary in analysis.summaries[function]:
        for node, taint in _tested_inputs(summary):
            is_plain_cookie = taint.kind == "remote" and "cookie" in taint.marks and not taint.guesses
            if is_plain_cookie and _RANKS & (clues.words_in(node) | clues.words_of_keys(taint)):
                site = Site(function, node.span)
                message = "A cookie that the caller can set decides their rights."
                evidence = proof("security", 0.85, "a plain cookie is tested for a privilege", site)
                yield Claim("client-side-trust", site, message, (evidence,), taint=taint, origin=summary)


def chosen_by_caller(analysis: Analysis, tables: Tables, function: Function) -> Iterator[Claim]:
    """A privilege of a stored object that is set straight from the request."""
    for name, value, site in _saved_privileges(analysis, tables, function):
        if unchecked := [taint for taint in value.taints if taint.kind == "remote" and not taint.labels]:
            message = f"The caller chooses their own `{name}`."
            evidence = proof("security", 0.8, "it is a privilege, and the route does not check the caller's", site)
            yield Claim("mass-assignment", site, message, (evidence,), taint=unchecked[0])


def _saved_privileges(analysis: Analysis, tables: Tables, function: Function) -> Iterator[tuple[str, Value, Site]]:
    for binding in bindings.of(analysis, function):
        if _PRIVILEGED_FIELD.fullmatch(binding.name) and _is_saved(analysis, binding):
            yield binding.name, binding.value, binding.site
    for node, call in analysis.calls(function):
        for column, value in tables.inserted(call):
            if _PRIVILEGED_FIELD.fullmatch(column):
                yield column, value, Site(function, node.span)


def _tested_inputs(summary: Summary) -> Iterator[tuple[ir.Expr, Taint]]:
    for node, operands in summary.comparisons.items():
        yield from ((node, taint) for value in operands for taint in value.taints)
    for _, test, value in clues.branches(summary):
        yield from ((test, taint) for taint in value.taints)


def _is_saved(analysis: Analysis, binding: Binding) -> bool:
    if binding.form is Form.FIELD:
        return clues.has_kind(binding.owner, "stored", "identity")
    function = binding.site.function
    saves = (node for node, call in analysis.calls(function) if clues.has_sink(call, "storage"))
    return any(clues.encloses(Site(function, save.span), binding.site) for save in saves)
