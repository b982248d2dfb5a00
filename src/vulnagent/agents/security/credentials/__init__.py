"""Passwords and keys that are written into the code."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents.security.credentials import named, used
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site


def review(analysis: Analysis, function: Function) -> Iterator[Claim]:
    """One claim for each literal. Those of one file that hold the same secret are one flaw."""
    claims: dict[Site, Claim] = {}
    for find in (used.given_to_libraries, named.review, used.compared_with_passwords):
        for literal, claim in find(analysis, function):
            claims.setdefault(literal, claim)
    for claim in claims.values():
        yield replace(claim, flaw=claim.flaw or (function.module, claim.secrets))
