"""Judges whether the checks and sanitisers that a flow has passed fit the sink that it reaches."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.analysis.claim import doubt
from vulnagent.analysis.summary import Sink
from vulnagent.analysis.taint import SCHEME, UNQUOTED, Label, Taint
from vulnagent.analysis.text import AFTER_HOST, AT_ROOT, QUOTES, URL_RULES
from vulnagent.core.finding import Evidence
from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.knowledge.schema import Weakness

_QUOTES: dict[tuple[str, ...], str] = {(quote,): mark for quote, mark in QUOTES.items()}
"""Keeping a quote out helps only a value that sits between such quotes."""
_LIKE_PATHS = ("archive-traversal", "archive-link", "file-inclusion")
"""The defences of a path fit these too."""
_UNSEEN = 0.4
"""A check that we cannot see into leaves a proven, routed flow just above the lower threshold."""


def weigh(rule: str, taint: Taint, sink: Sink) -> Iterator[Evidence]:
    rule = "path-traversal" if rule in _LIKE_PATHS else rule
    weakness = weaknesses()[rule]
    labels = sorted(taint.labels, key=lambda label: (label.site.order, label.text))
    if escapers := [label for label in labels if _is_misplaced(label, rule, taint)]:
        yield doubt(0, f"{escapers[0].text}, which is no defence at this place in the text", escapers[0].site)
        labels = [label for label in labels if label not in escapers]
    if fitting := next((label for label in labels if _clears(label, weakness)), None):
        yield doubt(1, fitting.text, fitting.site)
        return
    filters = [label for label in labels if label.absent and rule not in label.fails]
    absent = frozenset().union(
        *(label.absent for label in filters), [SCHEME] if taint.marks & {AT_ROOT, "route"} else []
    )
    rooted = next((label for label in filters if SCHEME in label.absent), None)
    if rooted and rule in URL_RULES and AFTER_HOST in taint.marks:
        yield doubt(1, f"{rooted.text}, which ends the host before it", rooted.site)
        return
    if sink.unencoded and absent & {"//", "^//"} and absent.isdisjoint({"\\", "/\\", "^/\\", "/", "^/"}):
        yield doubt(0, "it is checked for `//`, but a browser reads `/\\` the same way", filters[-1].site)
        return
    if rule == "argument-injection" and (first := next((label for label in filters if "^-" in label.absent), None)):
        yield doubt(1, "it cannot start with `-` here, and so cannot be an option", first.site)
        return
    if filters and _harmless_without(absent, weakness, taint):
        yield doubt(1, f"{filters[-1].text}, which leaves nothing that could break out", filters[-1].site)
        return
    climbing = next((label for label in filters if label.absent & {"..", "../", "/../"}), None)
    if rule == "path-traversal" and climbing and any(label.anchors for label in labels):
        yield doubt(1, f"{climbing.text}, and to start with a folder", climbing.site)
        return
    if rule == "argument-injection" and taint.marks & {"prefixed", "joined"} and sink.needs != "shell-quoted":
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


def _is_misplaced(label: Label, rule: str, taint: Taint) -> bool:
    if label.fails_at in taint.marks:
        return rule in label.clears
    return "misplaced" in taint.marks and label.clears == {rule} and label.fails_at != "bare"


def _clears(label: Label, weakness: Weakness) -> bool:
    """A number is safe in any text, but it can still be someone else's id."""
    return bool(label.clears & {"dead", weakness.rule}) or ("all" in label.clears and weakness.rule != "idor")


def _harmless_without(absent: frozenset[str], weakness: Weakness, taint: Taint) -> bool:
    def lacks(text: str) -> bool:
        if text in (SCHEME, UNQUOTED):
            return text in absent
        anywhere = any(gone in text.removeprefix("^") for gone in absent)
        return anywhere or any(len(gone) > 1 and gone[0] == "^" and text.startswith(gone) for gone in absent)

    if weakness.metacharacters and all(map(lacks, weakness.metacharacters)):
        return True
    for group in weakness.safe_without:
        if group in _QUOTES and _QUOTES[group] not in taint.marks:
            continue
        if group == ("..",):
            # A normalised path has `..` only in front, and a test for it there is recorded for no other.
            is_normal = "resolved" in taint.marks or not absent.isdisjoint({"^..", "^../"})
            follows_folder = "prefixed" in taint.marks and AT_ROOT not in taint.marks  # or it can still be absolute
            if lacks("^../" if is_normal else "../") and (follows_folder or lacks("^/")):
                return True
        elif "<" in group and "in-tag" in taint.marks:  # in an attribute, the quote around it is the way out
            if all(map(lacks, (*group, *(quote for quote, mark in QUOTES.items() if mark in taint.marks)))):
                return True
        elif all(map(lacks, group)):
            return True
    return False
