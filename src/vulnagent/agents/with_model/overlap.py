"""Tells whether a model's claim is one that has been made already, in other words or at another line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from vulnagent.agents.with_model.listing import line_of
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Kind
from vulnagent.core.finding import Term

_FAMILIES = (
    ("idor", "missing-auth-check", "missing-authorisation", "client-side-trust"),
    ("buffer-overflow", "heap-overflow", "stack-overflow", "buffer-underwrite", "missing-terminator"),
    ("buffer-overread", "buffer-underread"),
    ("integer-overflow", "integer-underflow", "integer-truncation", "sign-conversion"),
    ("null-dereference", "unchecked-allocation"),
    ("use-after-free", "double-free"),
    ("weak-hash", "fast-password-hash"),
    ("code-injection", "template-injection"),
    ("command-injection", "argument-injection"),
    ("path-traversal", "archive-traversal"),
    ("catastrophic-regex", "regex-injection"),
    ("check-then-use", "unlocked-update"),
)
_FAMILY = {rule: family[0] for family in _FAMILIES for rule in family}
_LOOSE_COLLECTIONS = (Kind.MODULE, Kind.CLASS, Kind.TEMPLATE)


class Known:
    def __init__(self, claims: Iterable[Claim] = ()) -> None:
        self._claims: dict[str, list[Claim]] = defaultdict(list)
        for claim in claims:
            self.add(claim)

    def add(self, claim: Claim) -> None:
        self._claims[_FAMILY.get(claim.rule, claim.rule)].append(claim)

    def covers(self, claim: Claim) -> bool:
        return any(_is_same(claim, other) for other in self._claims[_FAMILY.get(claim.rule, claim.rule)])


def _is_same(new: Claim, old: Claim) -> bool:
    function = new.site.function
    if function is old.site.function and (
        function.kind not in _LOOSE_COLLECTIONS or old.site.text() in new.site.text()
    ):
        return True
    return _place(new) in _lines(old) or _place(old) in _lines(new)


def _place(claim: Claim) -> tuple[str, int]:
    return claim.site.path, line_of(claim.site)[1]


def _lines(claim: Claim) -> set[tuple[str, int]]:
    """All that it points at, except the route that reaches it, which many flaws share."""
    cited = (e.location for e in claim.evidence if e.term is not Term.COUNTER and e.agent != "context" and e.location)
    places = [claim.site.locate(), *(site.locate() for site, _ in claim.steps), *cited]
    return {
        (place.path, line) for place in places for line in range(place.line, min(place.end_line, place.line + 10) + 1)
    }
