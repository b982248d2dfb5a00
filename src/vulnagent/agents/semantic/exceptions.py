"""Checks whose failure is caught and forgotten."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import paths
from vulnagent.analysis import cfg, ir, names
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site

# A function is taken for a check if its name has one word of each set, as `verify_token` has.
_CHECKING = {"verify", "check", "require", "ensure", "assert", "validate"}
_CHECKED = {
    "signature", "token", "permission", "permissions", "auth", "admin", "access", "password", "csrf", "role",
    "certificate", "credentials", "login",
}  # fmt: skip


def swallowed_checks(summary: Summary) -> Iterator[Claim]:
    for node, call in summary.calls.items():
        if _is_check(node, call) and (handler := _swallower(summary, node, call.block)):
            message = "If this check raises, the code goes on as if it had passed."
            evidence = proof("semantic", 0.85, "the handler leads on to the code that follows success", handler)
            yield Claim("swallowed-check", Site(summary.function, node.span), message, (evidence,))


def _is_check(node: ir.Expr, call: CallRecord) -> bool:
    words = set(names.words(paths.callee_name(node)))
    return call.has_role("verifies", "authorises") or bool(words & _CHECKING and words & _CHECKED)


def _swallower(summary: Summary, check: ir.Expr, block: int) -> Site | None:
    """The handler that catches a failed check and rejoins the successful path, having changed nothing."""
    blocks = summary.function.blocks
    handler = blocks[block].handler
    if handler is None or _protected_by(blocks, handler) != [check]:
        return None
    after_success = cfg.reachable(blocks, [block], exceptions=False)
    reactions = set(_reactions(summary)) - after_success
    rejoined = cfg.reachable(blocks, [handler], reactions, exceptions=False) & after_success
    only_on_success = after_success - cfg.reachable(blocks, [handler], exceptions=False) - {block}
    if any(ir.roots(blocks[index]) for index in only_on_success):  # the guarded code is in an `else`
        return None
    clause = blocks[handler].exit
    if isinstance(clause, ir.Branch) and any(ir.roots(blocks[index]) for index in rejoined):
        return Site(summary.function, clause.test.span)
    return None


def _protected_by(blocks: list[ir.Block], handler: int) -> list[ir.Expr]:
    return [root for block in blocks if block.handler == handler for root in ir.roots(block)]


def _reactions(summary: Summary) -> Iterator[int]:
    """The blocks that end the request, or assign something by which a failure can be told later."""
    yield from (call.block for call in summary.calls.values() if _never_returns(call))
    yield from (store.block for node, store in summary.stores.items() if not _is_caught(node.value))


def _is_caught(value: ir.Expr) -> bool:
    return isinstance(value, ir.Operation) and value.op is ir.Op.CAUGHT


def _never_returns(call: CallRecord) -> bool:
    is_modelled_so = any(row.effect == "never-returns" for row in call.rows)
    return is_modelled_so or any(not callee.result.atoms for callee in call.callees)
