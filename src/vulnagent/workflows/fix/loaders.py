"""Swaps a loader that builds any object for one that builds plain data."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.analysis.claim import Claim
from vulnagent.workflows.fix.patch import Proposal
from vulnagent.workflows.fix.source import Source

_SAFE = {f"yaml.{kind}load{end}": f"safe_load{end}" for kind in ("", "unsafe_", "full_") for end in ("", "_all")}


def load_safely(claim: Claim, source: Source) -> Iterator[Proposal]:
    call = source.call_at(claim.site.span)
    if call and call.args and (safe := _SAFE.get(source.dotted(call.func))):
        name, edits = source.need("yaml", safe)
        yield source.proposal("a safe loader", [*edits, (source.span(call), f"{name}({source.text(call.args[0])})")])
