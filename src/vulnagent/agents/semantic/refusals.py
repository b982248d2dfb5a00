"""Requests that are turned away, and then served all the same."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import clues, paths
from vulnagent.analysis import cfg, ir
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site

_GOES_ON = ("next", "ServeHTTP", "doFilter")
"""How middleware runs the handler that it stands before."""


def without_return(summary: Summary) -> Iterator[Claim]:
    for node, call in summary.calls.items():
        if _only_answers(summary, node, call) and (deed := _done_anyway(summary, call.block)):
            message = "The caller is refused, but the code goes on as if they had passed."
            evidence = proof("semantic", 0.85, "no `return` stands between the refusal and this", deed)
            yield Claim("swallowed-check", Site(summary.function, node.span), message, (evidence,))


def _only_answers(summary: Summary, node: ir.Expr, call: CallRecord) -> bool:
    if not call.has_role("rejects"):
        return False
    block = summary.function.blocks[call.block]
    beside = (each for each in summary.calls.values() if each.block == call.block)
    if any(map(_never_returns, beside)):
        return False
    sets_flag = any(isinstance(root, ir.Assign) for root in block.body)
    return node in block.body and isinstance(block.exit, ir.Jump) and not sets_flag


def _never_returns(call: CallRecord) -> bool:
    return any(row.effect == "never-returns" for row in call.rows) or any(not f.result.atoms for f in call.callees)


def _done_anyway(summary: Summary, refusal: int) -> Site | None:
    """What follows both the refusal and the other side of the test that led to it."""
    blocks = summary.function.blocks
    tests = [index for index, _ in paths.deciders(summary.function, refusal)]
    if not tests:
        return None
    refused = cfg.reachable(blocks, [refusal], tests, exceptions=False)
    passed = cfg.reachable(blocks, [tests[-1]], [refusal], exceptions=False)
    deeds = (node for node, call in summary.calls.items() if call.block in refused & passed and _serves(node, call))
    return next((Site(summary.function, node.span) for node in deeds), None)


def _serves(node: ir.Expr, call: CallRecord) -> bool:
    inner = (each for callee in call.callees for summary in callee.reach() for each in summary.calls.values())
    acts = (clues.changes_data(each) or clues.has_source(each, "stored") for each in (call, *inner))
    return paths.callee_name(node) in _GOES_ON or any(acts)
