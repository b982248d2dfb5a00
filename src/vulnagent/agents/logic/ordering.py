"""Steps that come in the wrong order."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import clues, paths
from vulnagent.agents.access import inline
from vulnagent.analysis import cfg, ir
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import CLOSED, UNKNOWN

_MAY_ONLY_READ = ("open", "read_text", "read_bytes")


def used_after_closing(summary: Summary) -> Iterator[Claim]:
    for node, call in summary.calls.items():
        closed = (call.arguments.receiver or UNKNOWN).fields.get(CLOSED)
        if closed and closed.constants and call.has_role("uses"):
            site = Site(summary.function, node.span)
            evidence = proof("logic", 0.9, "it is closed on every path that leads here", closed.site)
            yield Claim("use-after-close", site, "This is used after it was closed.", (evidence,))


def checked_too_late(summary: Summary) -> Iterator[Claim]:
    """Claims the first action that always runs before the handler's first check of its caller."""
    function = summary.function
    checks = {block: test for block, test in inline.identity_tests(summary) if inline.refuses(summary, block)}
    if not checks:
        return
    for node, call in summary.calls.items():
        if call.block > min(checks) or not _takes_effect(node, call):
            continue
        for block, test in checks.items():
            if node.span[1] <= test.span[0] and cfg.dominates(function.blocks, call.block, block):
                message = "This takes effect before the caller's rights are checked."
                evidence = proof("logic", 0.75, "the caller is checked only afterwards", Site(function, test.span))
                yield Claim("check-after-action", Site(function, node.span), message, (evidence,))
                return


def _takes_effect(node: ir.Expr, call: CallRecord) -> bool:
    changes_file = call.has_role("opens") and paths.callee_name(node) not in _MAY_ONLY_READ
    return changes_file or clues.changes_data(call)
