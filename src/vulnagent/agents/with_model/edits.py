"""In a scan of a change: what it did to a region, and whether a claim has anything to do with it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from vulnagent.agents.semantic.edits import is_code
from vulnagent.agents.with_model.listing import Line, line_of
from vulnagent.analysis.claim import Claim
from vulnagent.workspace.comparison import Edit, FileChange

_MOST_LINES = 40
_LONGEST_LINE = 200
_TEXT_OR_COMMENT = re.compile(r"""(?P<quote>["'])(?:\\.|(?!(?P=quote))[^\\])*(?P=quote)?|\s(?:#|//|/\*).*""")
_OPAQUE = re.compile(r"[A-Za-z0-9+/=]{32,}")


class Edits:
    def __init__(self, changes: Iterable[FileChange]) -> None:
        self._changes = {change.new: change for change in changes if change.new}

    def describe(self, lines: Iterable[Line]) -> str:
        numbers: dict[str, set[int]] = {}
        for module, number in lines:
            numbers.setdefault(module.path, set()).add(number)
        told = [sentence for path, shown in numbers.items() for sentence in self._in_file(path, shown)]
        return "\n".join(told[:_MOST_LINES])

    def explain(self, claim: Claim) -> bool:
        """Whether it rests on a line that the change added, or comes after code that the change took away.

        What is deleted outright counts anywhere in the function, since it may have been a release or a reset.
        """
        if not self._changes:
            return True
        function = claim.site.function
        first, last = map(function.module.source.line_of, function.span)
        change = self._changes.get(function.module.path)
        for edit, _ in _removed(change) if change and function.parent else ():
            if first - 1 <= edit.added.start <= (line_of(claim.site)[1] if edit.added else last + 1):
                return True
        cited = (item.location for item in claim.evidence if item.from_model and item.location)
        return any(place.path in self._changes and place.line in self._changes[place.path].added for place in cited)

    def _in_file(self, path: str, shown: set[int]) -> Iterator[str]:
        if change := self._changes.get(path):
            if added := sorted(shown & change.added):
                yield f"{path}: it added or edited lines {', '.join(map(str, added))}"
            for edit, text in _removed(change):
                number = edit.added.start
                if not shown.isdisjoint(range(number - 2, number + 2)):
                    yield f"{path}: before line {number}, it removed: {_blanked(text)}"


def _removed(change: FileChange) -> Iterator[tuple[Edit, str]]:
    """Each line of code that is gone."""
    for edit in change.edits:
        texts = (change.before[line - 1].strip() for line in edit.removed)
        yield from ((edit, text) for text in texts if is_code(text))


def _blanked(code: str) -> str:
    """Old code has not been analysed for secrets, so none of its texts is shown."""
    blanked = _TEXT_OR_COMMENT.sub(lambda match: f"{match['quote']}***{match['quote']}" if match["quote"] else "", code)
    return _OPAQUE.sub("***", blanked)[:_LONGEST_LINE]
