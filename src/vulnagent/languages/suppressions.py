"""The comment that silences rules for one statement: `vulnagent: ignore[rule, other] reason`."""

from __future__ import annotations

import re

from vulnagent.analysis.ir import Module, Suppression
from vulnagent.core.source import Span

_DIRECTIVE = re.compile(r"\bvulnagent:\s*ignore\b(?:\s*\[(?P<rules>[^\]]*)\])?(?P<reason>.*)", re.DOTALL)


def read_suppression(comment: str, statement: Span, module: Module, offset: int) -> None:
    """Records what the comment at `offset` asks for, if anything. Pass it without its closing delimiter."""
    directive = _DIRECTIVE.search(comment)
    if directive is None:
        return
    rules = tuple((directive["rules"] or "").replace(",", " ").split())
    reason = " ".join(directive["reason"].split()).lstrip(":- ")
    if rules and reason:
        module.suppressions.append(Suppression(statement, rules, reason))
    else:
        problem = "gives no reason" if rules else "names no rule"
        module.warnings.append(
            f"{module.path}:{module.source.line_of(offset)}: this suppression {problem} and has no effect; "
            "write `vulnagent: ignore[rule] reason`"
        )
