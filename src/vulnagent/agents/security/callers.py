"""Tells what a library does on its caller's orders from what it does with its caller's data."""

from __future__ import annotations

from dataclasses import replace

from vulnagent.analysis.claim import Claim, doubt
from vulnagent.analysis.text import BASE
from vulnagent.analysis.values import HOLE
from vulnagent.core.finding import Severity

_PLACES = {"path-traversal", "ssrf"}
_ORDERS = {*_PLACES, "command-injection", "sql-injection", "regex-injection", "mass-assignment"}
"""A function that is handed a whole path, address, command, statement or pattern is there to use it."""


def judged(claim: Claim) -> Claim:
    taint, sink = claim.taint, claim.sink
    if not (taint and sink) or taint.kind != "library" or claim.rule not in _ORDERS:
        return claim
    if taint.marks & {"prefixed", "joined"} or (claim.rule == "command-injection" and _runs_a_shell(sink.about)):
        return claim
    if claim.rule in _PLACES and BASE in taint.marks:
        return claim.adding(doubt(0.7, "the caller names the folder or the site to work in, which is theirs to choose"))
    return replace(claim, severity=Severity.LOW).adding(
        doubt(0.1, "the caller gives all of it, most likely on purpose")
    )


def _runs_a_shell(commands: tuple[str, ...]) -> bool:
    """As against a list of words that starts with the caller's program, or a line that is all the caller's."""
    return any(command.partition("\t")[0] != HOLE for command in commands)
