"""Regular expressions that input can make backtrack without end."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents.security import flows
from vulnagent.analysis import regex
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.results import Flow
from vulnagent.analysis.values import HOLE

_RULE = "catastrophic-regex"
_ANCHORED: dict[str, regex.Mode] = {"fullmatch": "fullmatch", "match": "match"}
"""By the method's name. All other methods search."""


def slow_on_input(flow: Flow) -> Iterator[Claim]:
    sink = flow[0]
    if sink.name != _RULE:
        return
    mode = _ANCHORED.get(sink.callee.rpartition(".")[2], "search")
    for pattern in (pattern for pattern in sink.about if HOLE not in pattern):
        if why := regex.catastrophic(pattern, mode=mode):
            yield _claim(flow, why)
        elif why := regex.catastrophic(pattern):
            reason = "the pattern is ambiguous, though nothing after the repeat forces it to backtrack yet"
            yield replace(_claim(flow, why), evidence=(proof("semantic", 0.5, reason, sink.site),))


def _claim(flow: Flow, why: str) -> Claim:
    sink, taint, origin = flow
    return flows.claim_of(_RULE, (sink._replace(note=why), taint, origin), "semantic")
