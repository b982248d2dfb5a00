"""What a model is shown of one finding."""

from __future__ import annotations

from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.results import Analysis
from vulnagent.llm import estimate_tokens

_HEAD_LINES = 25
_MOST_LINES = 150


def dossier(claim: Claim, analysis: Analysis, tokens: int) -> dict[str, str]:
    """The flow's functions, the start of their files, and then their callers and callees, within the budget."""
    flow = [
        f"{site.path}:{site.locate().line}: {note}" for site, note in (*claim.steps, (claim.site, "the reported line"))
    ]
    material = {"Finding": f"{claim.rule}: {claim.message}", "Flow": "\n".join(flow)}
    own = dict.fromkeys((claim.site.function, *(site.function for site, _ in claim.steps)))
    near = [other for each in own for other in (*analysis.callers.get(each, ()), *analysis.callees.get(each, ()))]
    for function in dict.fromkeys((*own, *(each.module.body for each in own), *near)):
        title, text = _listing(function, claim)
        if not function.module.is_model and (function is claim.site.function or estimate_tokens(text) <= tokens):
            material[title] = text
            tokens -= estimate_tokens(text)
    return material


def _listing(function: Function, claim: Claim) -> tuple[str, str]:
    source = function.module.source
    first, last = (source.line_of(offset) for offset in function.span)
    lines = source.data.decode().split("\n")
    while first > 1 and lines[first - 2].lstrip().startswith("@"):
        first -= 1
    if function is claim.site.function:
        first = max(first, claim.site.locate().line - _MOST_LINES + 30)
    elif function.kind is Kind.MODULE:
        last = min(last, _HEAD_LINES)
    numbers = range(first, min(last, len(lines), first + _MOST_LINES) + 1)
    return f"{source.path}, from line {first} to {numbers[-1]}", "\n".join(f"{n:>4} | {lines[n - 1]}" for n in numbers)
