"""Tells whether a model's claim is one that has been made already, in other words or at another line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from vulnagent.agents.with_model.listing import line_of
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Kind
from vulnagent.core.finding import Term

CATCH_ALLS = frozenset({"business-logic", "check-after-action", "faulty-validation"})
"""Nearly any flaw can be told as one of these, and an expert that has no closer rule tells it so."""

_FAMILIES = (
    ("idor", "missing-auth-check", "missing-authorisation"),
    ("buffer-overflow", "heap-overflow", "stack-overflow", "buffer-underwrite", "missing-terminator"),
    ("buffer-overread", "buffer-underread"),
    ("integer-overflow", "integer-underflow", "integer-truncation", "sign-conversion"),
    ("null-dereference", "unchecked-allocation"),
    ("use-after-free", "double-free"),
    ("weak-hash", "fast-password-hash"),
    ("code-injection", "template-injection"),
    ("command-injection", "argument-injection"),
    ("path-traversal", "archive-traversal", "archive-link"),
    ("catastrophic-regex", "regex-injection"),
    ("check-then-use", "unlocked-update"),
    ("business-logic", "faulty-validation"),
)
_FAMILY = {rule: family[0] for family in _FAMILIES for rule in family}
_LOOSE_COLLECTIONS = (Kind.MODULE, Kind.CLASS, Kind.TEMPLATE)
_LONGEST_STATEMENT = 10

_Place = tuple[str, int]


class Known:
    def __init__(self, claims: Iterable[Claim] = ()) -> None:
        self._at: dict[_Place, list[Claim]] = defaultdict(list)
        self._citing: dict[_Place, list[Claim]] = defaultdict(list)
        self._within: dict[object, list[Claim]] = defaultdict(list)
        for claim in claims:
            self.add(claim)

    def add(self, claim: Claim) -> None:
        self._at[_place(claim)].append(claim)
        for place in _cited(claim):
            self._citing[place].append(claim)
        if not _is_refuted(claim):  # one flow that is safe says nothing of the function's others
            self._within[claim.site.function].append(claim)

    def covers(self, claim: Claim) -> bool:
        function, here = claim.site.function, _place(claim)
        if claim.rule in CATCH_ALLS and not all(map(_is_refuted, self._at[here])):
            return True
        is_loose = function.kind in _LOOSE_COLLECTIONS
        neighbours = (old for old in self._within[function] if not is_loose or old.site.text() in claim.site.text())
        cited = (old for place in _cited(claim) for old in self._at[place] if not _is_refuted(old))
        return any(_family(old) == _family(claim) for old in (*neighbours, *cited, *self._citing[here]))


def _family(claim: Claim) -> str:
    return _FAMILY.get(claim.rule, claim.rule)


def _is_refuted(claim: Claim) -> bool:
    return any(item.term is Term.COUNTER and item.strength >= 1 and not item.from_model for item in claim.evidence)


def _place(claim: Claim) -> _Place:
    return claim.site.path, line_of(claim.site)[1]


def _cited(claim: Claim) -> set[_Place]:
    """All the lines that it points at, except the route that reaches it, which many flaws share."""
    evidence = (e for e in claim.evidence if e.term is not Term.COUNTER and e.agent != "context")
    places = [claim.site.locate(), *(site.locate() for site, _ in claim.steps), *(e.location for e in evidence)]
    spans = ((p.path, range(p.line, p.end_line + 1)[:_LONGEST_STATEMENT]) for p in places if p)
    return {(path, line) for path, lines in spans for line in lines}
