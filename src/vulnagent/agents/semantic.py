"""The Semantic Agent: exception paths, the cost of patterns, and whether a flow's path is plain."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents import paths
from vulnagent.agents.security import flows
from vulnagent.analysis import cfg, ir, names, regex
from vulnagent.analysis.claim import Claim, proof, vote
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import HOLE
from vulnagent.core.finding import Evidence

_CHECKING = {"verify", "check", "require", "ensure", "assert", "validate"}
_CHECKED = {"signature", "token", "permission", "permissions", "auth", "admin", "access", "password", "csrf", "role",
            "certificate", "credentials", "login"}  # fmt: skip


class SemanticAgent:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def review(self, function: Function) -> Iterator[Claim]:
        yield from self._slow_patterns(function)
        for summary in self._analysis.summaries[function]:
            for node, call in summary.calls.items():
                if _is_check(node, call) and (handler := _swallower(summary, node, call.block)):
                    site = Site(function, node.span)
                    evidence = proof("semantic", 0.85, "the handler leads on to the code that follows success", handler)
                    yield Claim(
                        "swallowed-check",
                        site,
                        "If this check raises, the code goes on as if it had passed.",
                        (evidence,),
                    )

    def second_opinion(self, claim: Claim) -> Iterator[Evidence]:
        """On a flow: a sink that few conditions stand before is more surely reached."""
        if claim.taint:
            tests = sum(1 for _ in paths.deciders(claim.site.function, paths.block_at(claim.site)))
            how = (
                f"{tests} condition{'s' * (tests > 1)} on the way can hold"
                if tests
                else "no condition stands before it"
            )
            yield vote("semantic", max(0.6, 1 - 0.1 * tests), how)

    def _slow_patterns(self, function: Function) -> Iterator[Claim]:
        for flow in self._analysis.flows.get(function, ()):
            sink = flow[0]
            method = sink.callee.rpartition(".")[2]
            mode: regex.Mode = "fullmatch" if method == "fullmatch" else "match" if method == "match" else "search"
            for pattern in sink.about if sink.name == "catastrophic-regex" else ():
                if HOLE not in pattern and (why := regex.catastrophic(pattern, mode=mode)):
                    yield flows.claim_of(sink.name, (sink._replace(note=why), *flow[1:]), "semantic")
                elif HOLE not in pattern and (why := regex.catastrophic(pattern)):
                    claim = flows.claim_of(sink.name, (sink._replace(note=why), *flow[1:]), "semantic")
                    reason = "the pattern is ambiguous, though nothing after the repeat forces it to backtrack yet"
                    yield replace(claim, evidence=(proof("semantic", 0.5, reason, sink.site),))


def _is_check(node: ir.Expr, call: CallRecord) -> bool:
    words = set(names.words(paths.callee_name(node)))
    return call.has_role("verifies", "authorises") or bool(words & _CHECKING and words & _CHECKED)


def _swallower(summary: Summary, check: ir.Expr, block: int) -> Site | None:
    """The handler that catches a failed check and rejoins the successful path, having changed nothing."""
    function, blocks = summary.function, summary.function.blocks
    handler = blocks[block].handler
    protected = [root for b in blocks if b.handler == handler for root in ir.roots(b)]
    if handler is None or protected != [check]:
        return None
    after_success = cfg.reachable(blocks, [block], exceptions=False)
    ended = {call.block for call in summary.calls.values() if any(row.effect == "never-returns" for row in call.rows)}
    ended |= {call.block for call in summary.calls.values() if any(not c.result.atoms for c in call.callees)}
    ended |= {
        s.block
        for node, s in summary.stores.items()
        if not isinstance(node.value, ir.Call) or paths.callee_name(node.value) != "<caught>"
    }
    rejoined = cfg.reachable(blocks, [handler], ended - after_success, exceptions=False) & after_success
    exit_ = blocks[handler].exit
    if isinstance(exit_, ir.Branch) and any(ir.roots(blocks[index]) for index in rejoined):
        return Site(function, exit_.test.span)
    return None
