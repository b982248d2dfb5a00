"""Judges an extraction by the checks that its function makes of the archive's members."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vulnagent.analysis import names
from vulnagent.analysis.claim import Claim, doubt
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import Summary, reach
from vulnagent.analysis.taint import Fact, Label, Placeholder

_OF_LINKS = {"issym", "islnk", "linkname", "linkpath", "isfile", "isreg", "symtype"}
_MOST_HELPERS = 12


def judge(analysis: Analysis, claim: Claim, callee: str) -> Claim:
    summaries = reach(analysis.summaries[claim.site.function])[:_MOST_HELPERS]
    labels = list(_checks(summaries, callee.partition(".")[0]))
    check = next((label for label in labels if "path-traversal" in label.clears), None)
    if check is None:
        return claim.adding(*(doubt(0, each.text, each.site) for each in labels[:1] if "path-traversal" in each.fails))
    if any(_OF_LINKS.intersection(names.words(name)) for summary in summaries for name in summary.function.mentions):
        return claim.adding(doubt(0.9, f"links are seen to, and so is each member's name: {check.text}", check.site))
    message = "The members' names are checked, but a member that is a link can still lead outside the folder."
    return replace(claim, rule="archive-link", message=message)


def _checks(summaries: list[Summary], library: str) -> Iterator[Label]:
    for test in (test for summary in summaries for test in summary.tests.values()):
        yield from (fact.label for facts in test.implies or () for fact in facts if _is_of_member(fact, library))


def _is_of_member(fact: Fact, library: str) -> bool:
    source = fact.source
    return "member" in source.marks if isinstance(source, Placeholder) else str(source).startswith(f"{library}.")
