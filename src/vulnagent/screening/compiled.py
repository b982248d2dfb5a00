"""Chooses the C and C++ files to read around a change. These are read all at once, so the choice goes by their text."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from posixpath import basename

from vulnagent.screening.neighbourhood import MOST_FILES
from vulnagent.screening.risk import is_test
from vulnagent.workspace.comparison import FileChange

_WORD = re.compile(r"\b[A-Za-z_]\w{2,}")
_INCLUDE = re.compile(r"#[ \t]*include[ \t]*[\"<]([^\">\n]{1,300})")
_DEFINITION = re.compile(r"(?m)^(?:[A-Za-z_][^;(){}\n]{0,200}?[ \t*&:])?(\w+)[ \t]*\([^;{}]{0,1000}\)[\w\s]{0,40}\{")
_LONGEST_FUNCTION = 300
"""In lines, each way from an edit."""
_RARE = 8
"""A name in more files than this does not tie them together."""


def around(changes: Sequence[FileChange], texts: Mapping[str, str]) -> set[str]:
    """The changed files, those that define or share the names near the edits, and what all these include."""
    changed = {change.new for change in changes if change.new in texts}
    near = {word for change in changes for text in _edited_definitions(change) for word in _WORD.findall(text)}
    exported = {name for path in changed if path for name in _DEFINITION.findall(texts[path])}
    holders = defaultdict(list)
    for path in (path for path in texts if not is_test(path)):
        for word in (near | exported).intersection(_WORD.findall(texts[path])):
            holders[word].append(path)

    ties: Counter[str] = Counter()
    for word, paths in sorted(holders.items()):
        if word in exported or len(paths) <= _RARE:
            weight = 4 if word in near and word in exported else 1 if word in near else 0.25
            ties.update(dict.fromkeys(paths, round(1000 * weight / min(len(paths), _RARE))))
    for path in sorted({path for paths in holders.values() for path in paths}):
        ties[path] += 1000 * len(near.intersection(_DEFINITION.findall(texts[path])) - exported)
    ranked = [path for path, tie in ties.most_common() if tie and path not in changed]
    chosen = [path for path in ranked if not _is_header(path)][:MOST_FILES]
    return _with_includes([*filter(None, changed), *chosen], texts)


def _is_header(path: str) -> bool:
    return path.rpartition(".")[2].lower().startswith(("h", "i", "t"))


def _edited_definitions(change: FileChange) -> Iterator[str]:
    """A definition ends in a brace at the margin. In a header, the edited lines stand alone."""
    for edit in change.edits:
        for lines, numbers in ((change.before, edit.removed), (change.after, edit.added)):
            first, last = numbers.start - 1, numbers.stop - 1
            reach = 0 if _is_header(change.path) else _LONGEST_FUNCTION
            ends = [n for n in range(max(first - reach, 0), min(last + reach, len(lines))) if lines[n].startswith("}")]
            start = max((end for end in ends if end < first), default=max(first - reach, 0))
            yield "\n".join(lines[start : min((end for end in ends if end >= last), default=last + reach)])


def _with_includes(paths: list[str], texts: Mapping[str, str]) -> set[str]:
    by_name = defaultdict(list)
    for path in texts:
        by_name[basename(path)].append(path)
    found = set(paths)
    for path in paths:
        included = {other for name in _INCLUDE.findall(texts[path]) for other in by_name[basename(name)]}
        paths += included - found
        found |= included
    return found
