"""Judges whether the checks and sanitisers that a flow has passed fit the sink that it reaches."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.analysis.claim import doubt
from vulnagent.analysis.summary import Sink
from vulnagent.analysis.taint import Label, Taint
from vulnagent.core.finding import Evidence
from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.knowledge.schema import Weakness

_UNSEEN = 0.4
"""A check that we cannot see into leaves a proven, routed flow just above the lower threshold."""


def weigh(rule: str, taint: Taint, sink: Sink) -> Iterator[Evidence]:
    rule = "path-traversal" if rule == "archive-traversal" else rule  # the same defences fit both
    weakness = weaknesses()[rule]
    labels = sorted(taint.labels, key=lambda label: (label.site.order, label.text))
    if fitting := next((label for label in labels if _clears(label, weakness)), None):
        yield doubt(1, fitting.text, fitting.site)
        return
    filters = [label for label in labels if label.absent]
    if filters and _harmless_without(frozenset().union(*(label.absent for label in filters)), weakness, taint):
        yield doubt(1, f"{filters[-1].text}, which leaves nothing that could break out", filters[-1].site)
        return
    if rule == "argument-injection" and "prefixed" in taint.marks:
        yield doubt(1, "fixed text comes before it, so it cannot start an option")
        return
    for label in labels if not weakness.any_value else ():
        if label.doubts & {rule, "all"}:
            yield doubt(0.65 if rule in label.doubts else _UNSEEN, label.text, label.site)
        elif label.fails & {rule, "all"}:
            yield doubt(0, label.text, label.site)
        elif label.absent:
            yield doubt(0, f"{label.text}, but other characters are dangerous in {weakness.reaches}", label.site)
        elif not label.doubts and not label.fails and not label.text.startswith("the text before"):
            yield doubt(0, f"{label.text}, which does not protect {weakness.reaches}", label.site)


def _clears(label: Label, weakness: Weakness) -> bool:
    if "dead" in label.clears or weakness.rule in label.clears:
        return True
    return "all" in label.clears and (not weakness.any_value or weakness.rule not in _ABOUT_THE_CHOICE)


_ABOUT_THE_CHOICE = {"idor"}


def _harmless_without(absent: frozenset[str], weakness: Weakness, taint: Taint) -> bool:
    def lacks(text: str) -> bool:
        return any(gone in text for gone in absent)

    if weakness.metacharacters and all(map(lacks, weakness.metacharacters)):
        return True
    for group in weakness.safe_without:
        if group == ("'",) and "quoted" not in taint.marks:
            continue
        # Without `..` a path can still be absolute, unless something comes before it.
        if group == ("..",) and not ("prefixed" in taint.marks or lacks("^/")):
            continue
        if all(map(lacks, group)):
            return True
    return False
