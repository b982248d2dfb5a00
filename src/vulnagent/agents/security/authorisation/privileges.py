"""Rights that callers can give to themselves."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.agents import clues, helpers
from vulnagent.agents.security import bindings
from vulnagent.agents.security.bindings import Binding, Form
from vulnagent.agents.security.tables import Tables
from vulnagent.analysis import ir, names
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site, Taint
from vulnagent.analysis.values import Instance, Value

_RANKS = {"admin", "administrator", "role", "staff", "superuser", "privilege", "privileged", "moderator"}
PRIVILEGED_FIELD = re.compile(r"(?i)(is_?)?(admin|staff|superuser)|roles?")
_CUSTOM_HEADER = re.compile(r"(?i)(http_)?x[-_]")
_STRENGTH_BY_CARRIER = {"cookie": 0.85, "header": 0.6}
"""A proxy in front of the application may be what sets a header."""


def claimed_by_client(analysis: Analysis, function: Function) -> Iterator[Claim]:
    for summary in analysis.summaries[function]:
        for node, origin, taint in _tested_inputs(summary):
            if (carrier := _carrier(taint)) and _RANKS & (clues.words_in(node) | clues.words_of_keys(taint)):
                site = Site(function, node.span)
                message = f"A {carrier} that the caller can set decides their rights."
                reason = f"a plain {carrier} is tested for a privilege"
                evidence = proof("security", _STRENGTH_BY_CARRIER[carrier], reason, site)
                yield Claim("client-side-trust", site, message, (evidence,), taint=taint, origin=origin)


def identity_from_cookie(analysis: Analysis, function: Function) -> Iterator[Claim]:
    """The function that says who the caller is answers with a cookie as it came."""
    if names.words(function.name)[-2:] != ("current", "user"):
        return
    for summary in analysis.summaries[function]:
        for block, value in summary.returns.items():
            how = function.blocks[block].exit
            cookies = [taint for taint in value.taints if _carrier(taint) == "cookie" and not taint.labels]
            if cookies and isinstance(how, ir.Return) and not summary.comparisons:
                site = Site(function, how.span)
                message = "A cookie that the caller can set decides who they are."
                evidence = proof("security", 0.85, "a plain cookie is given as the current user", site)
                yield Claim("client-side-trust", site, message, (evidence,), taint=cookies[0], origin=summary)


def _carrier(taint: Taint) -> str | None:
    """A role in a form or a query is mostly someone else's. In a cookie or a header it is the caller's."""
    if taint.kind != "remote" or taint.guesses:
        return None
    if "cookie" in taint.marks:
        return "cookie"
    read_as = [taint.source.text()] if isinstance(taint.source, Site) else taint.path
    return "header" if any(isinstance(name, str) and _CUSTOM_HEADER.match(name) for name in read_as) else None


def chosen_by_caller(analysis: Analysis, tables: Tables, function: Function) -> Iterator[Claim]:
    """A privilege of a stored object that is set straight from the request."""
    for name, value, site in _saved_privileges(analysis, tables, function):
        if unchecked := [taint for taint in value.taints if taint.kind == "remote" and not _is_limited(name, taint)]:
            message = f"The caller chooses their own `{name}`."
            evidence = proof("security", 0.8, "it is a privilege, and the route does not check the caller's", site)
            yield Claim("mass-assignment", site, message, (evidence,), taint=unchecked[0])


def _is_limited(privilege: str, taint: Taint) -> bool:
    """A flag that is only converted can still be `True`."""
    if privilege.lower().startswith("role"):
        return bool(taint.labels)
    return any(_is_in_condition(label.site) for label in taint.labels)


def _is_in_condition(site: Site) -> bool:
    branches = (block.exit for block in site.function.blocks if isinstance(block.exit, ir.Branch))
    return any(clues.encloses(Site(site.function, branch.test.span), site) for branch in branches)


def _saved_privileges(analysis: Analysis, tables: Tables, function: Function) -> Iterator[tuple[str, Value, Site]]:
    for binding in bindings.of(analysis, function):
        if PRIVILEGED_FIELD.fullmatch(binding.name) and _is_saved(analysis, binding):
            yield binding.name, binding.value, binding.site
    for node, call in analysis.calls(function):
        for name, value in _bound_fields(analysis, call):
            if PRIVILEGED_FIELD.fullmatch(name):
                yield name, value, Site(function, node.span)
        for column, value in tables.inserted(call):
            if PRIVILEGED_FIELD.fullmatch(column):
                yield column, value, Site(function, node.span)


def _bound_fields(analysis: Analysis, call: CallRecord) -> Iterator[tuple[str, Value]]:
    """The entries of a saved map, and the fields of a saved object that a request filled and nothing set again."""
    for saved in call.arguments.positional[:1] if clues.has_sink(call, "storage") else ():
        yield from ((str(key[0]), field) for key, field in saved.fields.items() if type(key) is tuple and key)
        is_bound = any("structured" in taint.marks for taint in saved.taints)
        for cls in (a.cls for a in saved.atoms if is_bound and type(a) is Instance):
            for holder in analysis.classes.own(cls) if cls.module.dialect.static_types else ():
                yield from ((name, saved) for name in holder.declared if name not in (*saved.fields, *holder.hidden))


def _tested_inputs(summary: Summary) -> Iterator[tuple[ir.Expr, Summary, Taint]]:
    """Each comes with the summary that knows its source."""
    compared = [(node, value) for node, operands in summary.comparisons.items() for value in operands]
    for node, value in (*compared, *((test, value) for _, test, value in clues.branches(summary))):
        for taint in (taint for taint in value.taints if taint.kind == "remote"):
            yield from ((node, origin, source) for origin, source in helpers.origins(summary, taint))


def _is_saved(analysis: Analysis, binding: Binding) -> bool:
    if binding.form is Form.FIELD:
        return clues.has_kind(binding.owner, "stored", "identity")
    function = binding.site.function
    saves = (node for node, call in analysis.calls(function) if clues.has_sink(call, "storage"))
    return any(clues.encloses(Site(function, save.span), binding.site) for save in saves)
