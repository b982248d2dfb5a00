"""Reads what a change does to the structure of the code. It works on tokens, so a bare hunk is enough."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from enum import Enum
from typing import NamedTuple

from vulnagent.workspace.comparison import Edit, FileChange

_TOKEN = re.compile(r"""[rbfu]{0,2}(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\w+|[<>=!]=|&&|\|\||->|<<|>>|\S""")
_COMMENT = re.compile(r"\s*(?:#(?!\s*define\b)|//|/\*|\*(?:\s|/|$)|\{#|<!--)")
_TEST = re.compile(r"[\s}]*(?:else\s+)?(?:if|elif|while|assert|for(?=\s*\())\b")
_ERROR_PATH = re.compile(
    r"""(?x) \s* (?: raise | throw | goto | except | \}?\s*catch | abort\s*\( | exit\s*\(
    | return \s*\(? \s* (?: -\s*\w+ | NULL | nullptr | [Ff]alse ) ) (?!\w)"""
)
_DEFENCE = re.compile(
    r"(?i)(?:^|_|(?<=[a-z]))(?:check|valid|verif|saniti[sz]|escape|quote|clean|secure|safe|require|permission|protect)"
)
_ORDERINGS = frozenset({"<", "<=", ">", ">="})
_ARITHMETIC = frozenset({"+", "-", "*", "/", "sizeof", "(", ")"})
_LONGEST_CODE = 70
_MOST_PAIRS = 400
"""In a larger rewrite, lines are not paired with what they replace."""


class Effect(Enum):
    """With how much it should worry a reviewer."""

    CHECK_DROPPED = 1.0
    DEFENCE_DROPPED = 0.9
    BOUND_CHANGED = 0.8
    CHECK_CHANGED = 0.6
    ERROR_PATH_DROPPED = 0.5
    ERROR_PATH_ADDED = 0.3


class StructuralEdit(NamedTuple):
    effect: Effect
    summary: str
    change: FileChange
    line: int
    """After the change. For what is gone, the line that took its place or follows it."""
    removed: int | None = None
    """The line before the change, if nothing replaces it."""


def is_code(line: str) -> bool:
    return not _COMMENT.match(line) and re.search(r"\w", line) is not None


def read(changes: Sequence[FileChange]) -> list[StructuralEdit]:
    """A line that only moves, within its file or to another, is no edit."""
    taken = Counter(_bare(c.before[line - 1]) for c in changes for edit in c.edits for line in edit.removed)
    given = Counter(_bare(c.after[line - 1]) for c in changes for edit in c.edits for line in edit.added)
    moved = {text for text in taken if taken[text] <= given[text]}
    return [found for c in changes if c.old and c.new for edit in c.edits for found in _read(c, edit, moved)]


def _read(change: FileChange, edit: Edit, moved: set[str]) -> Iterator[StructuralEdit]:
    def lines(texts: Sequence[str], numbers: range) -> dict[int, str]:
        return {n: texts[n - 1] for n in numbers if is_code(texts[n - 1]) and _bare(texts[n - 1]) not in moved}

    old, new = lines(change.before, edit.removed), lines(change.after, edit.added)
    remaining = _bare("".join(change.after[line - 1] for line in edit.added))
    lost_check = None
    for number, text in old.items():
        partner = _closest(text, new) if len(old) * len(new) <= _MOST_PAIRS else None
        if partner is not None:
            if found := _changed(text, new.pop(partner), remaining):
                yield StructuralEdit(*found, change, partner)
        elif _bare(text) not in remaining and (found := _dropped(text, remaining)):
            if found[0] is not Effect.ERROR_PATH_DROPPED or lost_check != number - 1:  # else it is that check's
                yield StructuralEdit(*found, change, edit.added.start, number)
            lost_check = number if found[0] is Effect.CHECK_DROPPED else None
    for number, text in new.items():
        if _ERROR_PATH.match(text):
            yield StructuralEdit(Effect.ERROR_PATH_ADDED, "an error path is added", change, number)


def _closest(text: str, candidates: dict[int, str]) -> int | None:
    tokens = _TOKEN.findall(text)[:100]

    def likeness(number: int) -> float:
        if bool(_TEST.match(text)) != bool(_TEST.match(candidates[number])):
            return 0.0
        return SequenceMatcher(None, tokens, _TOKEN.findall(candidates[number])[:100]).ratio()

    best = max(candidates, key=likeness, default=None)
    return best if best is not None and likeness(best) >= (0.3 if _TEST.match(text) else 0.5) else None


def _changed(old: str, new: str, remaining: str) -> tuple[Effect, str] | None:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    differing = set(Counter(before) - Counter(after)) | set(Counter(after) - Counter(before))
    numeric = {token for token in differing if token[0].isdigit() or token in _ORDERINGS}
    is_limit = not _ORDERINGS.isdisjoint(before) or re.search(r"\[|#\s*define|alloc|cpy|sizeof|range\(", old)
    both = f"`{_shown(old)}` becomes `{_shown(new)}`"
    if numeric and is_limit and differing <= numeric | _ARITHMETIC:
        return Effect.BOUND_CHANGED, f"a bound changes: {both}"
    if _TEST.match(old) and differing:
        return Effect.CHECK_CHANGED, f"a check changes: {both}"
    return _dropped_defence(old, remaining)


def _dropped(old: str, remaining: str) -> tuple[Effect, str] | None:
    if _TEST.match(old) and not old.lstrip().startswith(("for", "while")):
        return Effect.CHECK_DROPPED, f"a check is dropped: `{_shown(old)}`"
    if _ERROR_PATH.match(old):
        return Effect.ERROR_PATH_DROPPED, "an error path is dropped"
    return _dropped_defence(old, remaining)


def _dropped_defence(old: str, remaining: str) -> tuple[Effect, str] | None:
    for decorator, call in re.findall(r"@(?:\w+\.)*(\w+)|(?<!def )\b(\w+)\s*\(", old):
        if _DEFENCE.search(name := decorator or call) and name not in remaining:
            return Effect.DEFENCE_DROPPED, f"`{name}` is no longer applied"
    return None


def _bare(line: str) -> str:
    return "".join(line.split())


def _shown(line: str) -> str:
    """A longer literal may be a secret, and so may a comment."""
    code = _TOKEN.sub(lambda token: '"..."' if token[0][-1] in "\"'" and len(token[0]) > 5 else token[0], line)
    code = " ".join(re.split(r"\s(?:#|//|/\*)", code.strip())[0].split()).strip(":{} ")
    return code if len(code) <= _LONGEST_CODE else f"{code[: _LONGEST_CODE - 3]}..."
