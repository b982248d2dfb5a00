"""Literals whose use shows that they are credentials. Each claim comes with the place of its literal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents import paths
from vulnagent.agents.security.credentials import literals, named
from vulnagent.analysis import ir, names
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import SECRETS, Site
from vulnagent.analysis.values import Value


def given_to_libraries(analysis: Analysis, function: Function) -> Iterator[tuple[Site, Claim]]:
    for misuse in (misuse for misuse in analysis.misuses(function) if misuse.rule == literals.RULE):
        site = misuse.site
        if misuse.literal:
            message, given = "A key or password is written in the code.", [(misuse.literal, _keys(misuse.literal))]
        else:
            message, given = "The address holds a password.", _addresses(analysis, site)
        for value, secrets in given:
            if secrets and not _only_spends_time(site) and not named.is_reported_where_assigned(value, site):
                evidence = proof("security", 1.0, "a library uses it as a credential", site)
                yield value.site or site, literals.claim(site, message, evidence, secrets)


def compared_with_passwords(analysis: Analysis, function: Function) -> Iterator[tuple[Site, Claim]]:
    for summary in analysis.summaries.get(function, ()):
        for node, operands in summary.comparisons.items():
            literal = _literal_compared(node, operands) if any(map(_is_submitted_password, operands)) else None
            if literal and (secrets := literals.secrets_in(literal)):
                site = Site(function, node.span)
                evidence = proof("security", 0.95, "a submitted password is compared with it", site)
                claim = literals.claim(
                    site, "A credential is compared with one written in the code.", evidence, secrets
                )
                yield literal.site or site, replace(claim, flaw=(function, "compared"))


def _keys(value: Value) -> list[str]:
    """Any text that a library always takes as a key is one. A text among unknown values must look the part, and
    not be the name of an option, as in `config.get("smtp", "smtp_password")`."""
    if value.constants or any(not names.secret_kind(text) or "_" not in text for text in literals.secrets_in(value)):
        return [text for text in value.strings if text.strip()]
    return []


def _only_spends_time(call: Site) -> bool:
    """A hash that is thrown away makes a failed login as slow as a good one."""
    discarded = (node for block in call.function.blocks for node in block.body if node.span == call.span)
    return any("hash" in paths.callee_name(node) for node in discarded)


def _addresses(analysis: Analysis, site: Site) -> list[tuple[Value, list[str]]]:
    calls = (call for node, call in analysis.calls(site.function) if node.span == site.span)
    return [(value, literals.embedded_in(value)) for call in calls for value in call.arguments.values()]


def _literal_compared(node: ir.Operation, operands: tuple[Value, Value]) -> Value | None:
    """One that is written in the comparison. A named constant is reported where it is assigned."""
    if not node.operands:  # a library's call stands for it
        return None
    sides = zip((node.operands[0], node.operands[-1]), operands, strict=True)
    written = (value for side, value in sides if isinstance(side, ir.Constant))
    return next(written, None) if node.op is ir.Op.EQUAL else None


def _is_submitted_password(value: Value) -> bool:
    return any(taint.kind in SECRETS and "submitted" in taint.marks for taint in value.taints)
