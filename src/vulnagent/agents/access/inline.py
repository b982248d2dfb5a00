"""Checks of the caller that are written out in a function's body."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from vulnagent.agents import clues, helpers
from vulnagent.agents.access.checks import AUTHENTICATION, PRIVILEGE, Check, Sort
from vulnagent.agents.clues import has_kind, words_in
from vulnagent.analysis import cfg, ir
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site

_REFUSAL_STATUSES = (401, 403)
_REFUSAL = re.compile(r"401 Unauthorized|403 Forbidden")
_SHARED_SECRET = {"key", "token", "secret"}
"""Input that is compared under one of these names is a credential."""


def checks(summary: Summary) -> Iterator[Check]:
    for sort, node in (*_checking_calls(summary), *_checking_branches(summary), *_compared_secrets(summary)):
        yield Check(sort, Site(summary.function, node.span))


def identity_tests(summary: Summary) -> Iterator[tuple[int, ir.Expr]]:
    """The branches whose condition depends on who the caller is."""
    for block, test, value in clues.branches(summary):
        is_loop = isinstance(test, ir.Operation) and test.op is ir.Op.FILLED
        if not is_loop and (has_kind(value, "identity") or any(map(_tells_identity, helpers.parts(summary, test)))):
            yield block, test


def refuses(summary: Summary, block: int) -> bool:
    """Whether one side of a block's branch turns the caller away."""
    blocks = summary.function.blocks
    sides = cfg.successors(blocks[block], exceptions=False)
    first, second = (cfg.reachable(blocks, [side], exceptions=False) for side in sides)
    one_sided = first ^ second
    if any(call.block in one_sided and _rejects(call) for call in summary.calls.values()):
        return True
    nodes = (node for index in one_sided for root in ir.roots(blocks[index]) for node in ir.walk(root))
    return any(isinstance(node, ir.Constant) and node.value in _REFUSAL_STATUSES for node in nodes)


def _rejects(call: CallRecord) -> bool:
    """By itself, or as a helper that shows a message and ends the request."""
    ending = (callee for callee in call.callees if not callee.result.atoms)
    inside = (each for callee in ending for each in callee.calls.values())
    return call.has_role("rejects") or _names_refusal(call) or any(each.has_role("rejects") for each in inside)


def _names_refusal(call: CallRecord) -> bool:
    return any(_REFUSAL.match(text) for value in call.arguments.values() for text in value.strings)


def _tells_identity(part: helpers.Part) -> bool:
    summary, node = part.summary, part.node
    if node in summary.identities:
        return True
    if isinstance(node, ir.Operation):
        return any(has_kind(operand, "identity") for operand in summary.comparisons.get(node, ()))
    if isinstance(node, ir.Local):
        return node.name in _holding_identity(summary)
    return node in summary.calls and has_kind(summary.calls[node].arguments.receiver, "identity")


@lru_cache(maxsize=16)
def _holding_identity(summary: Summary) -> set[str]:
    targets = (write.target for write, store in summary.stores.items() if has_kind(store.value, "identity"))
    return {target.name for target in targets if isinstance(target, ir.Local)}


def _checking_calls(summary: Summary) -> Iterator[tuple[Sort, ir.Expr]]:
    for node, call in summary.calls.items():
        if call.has_role(Sort.AUTHORISES) or _names_refusal(call):
            yield Sort.AUTHORISES, node
        elif call.has_role(Sort.AUTHENTICATES) or _verifies_credential(call):
            yield Sort.AUTHENTICATES, node


def _verifies_credential(call: CallRecord) -> bool:
    if not call.has_role("verifies"):
        return False
    return clues.has_source(call, "identity") or any(has_kind(value, "remote") for value in call.arguments.values())


def _checking_branches(summary: Summary) -> Iterator[tuple[Sort, ir.Expr]]:
    on_identity = dict(identity_tests(summary))
    for block, test, _ in clues.branches(summary):
        words = helpers.words_in(summary, test)
        if block in on_identity:
            yield Sort.AUTHORISES if words & PRIVILEGE else Sort.AUTHENTICATES, test
        elif words & PRIVILEGE and refuses(summary, block):
            yield Sort.AUTHORISES, test
        elif (words & AUTHENTICATION or "session" in words) and refuses(summary, block):
            yield Sort.AUTHENTICATES, test


def _compared_secrets(summary: Summary) -> Iterator[tuple[Sort, ir.Expr]]:
    for node, operands in summary.comparisons.items():
        compares_input = node.op is ir.Op.EQUAL and any(has_kind(value, "remote") for value in operands)
        if compares_input and words_in(node) & _SHARED_SECRET:
            yield Sort.AUTHENTICATES, node
