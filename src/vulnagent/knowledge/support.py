"""Which rules the library files of each language can give rise to."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.knowledge.catalogue import libraries, weaknesses
from vulnagent.knowledge.schema import Row

NAMES = {
    "python": "Python",
    "c": "C, C++",
    "javascript": "JavaScript, TypeScript",
    "java": "Java",
    "go": "Go",
    "php": "PHP",
}
_BY_ROLE = {"probes": "check-then-use", "uses": "use-after-close", "verifies": "swallowed-check"}


def rules_in(family: str) -> set[str]:
    """Some rest on the language itself, or on the shape of the code. Those count for that of their examples."""
    named = {name for library in libraries(family) for row in library.rows for name in _named_by(row)}
    named |= {setting.misuse for library in libraries(family) for setting in library.settings}
    rules = weaknesses().values()
    return {each.rule for each in rules if named & {each.rule, *each.sinks} or family == each.language}


def _named_by(row: Row) -> Iterator[str]:
    yield from row.sink
    yield from (_BY_ROLE.get(role, "") for role in row.roles)
    yield row.misuse or ""
    if "member" in row.marks:
        yield "archive-traversal"
    if row.route:
        yield "missing-auth-check"
