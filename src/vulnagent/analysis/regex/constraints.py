"""What a match, or the lack of one, proves about the subject. Every answer errs towards proving less."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from vulnagent.analysis.regex.syntax import (
    ASCII,
    Atomic,
    Characters,
    Either,
    Lookaround,
    Mode,
    Node,
    Repeat,
    Series,
    Special,
    parse,
)

_LONGEST_EXCLUDED = 12
_MAX_COMBINATIONS = 512
_LONGEST_PREFIX = 1000


@lru_cache(maxsize=1024)
def alphabet(pattern: str, mode: Mode, flags: int = 0) -> frozenset[str] | None:
    """The ASCII characters that a matching subject can hold, or None if part of it goes unchecked.

    The final newline that `$` lets through is not counted.
    """
    tree = parse(pattern, flags)
    if tree is None or not _from_start(tree, mode):
        return None
    return _consumed(tree) & ASCII if mode == "fullmatch" or _passes(tree, Special.END) else None


@lru_cache(maxsize=1024)
def excluded(pattern: str, flags: int = 0) -> frozenset[str]:
    """Characters and short strings that cannot occur in a subject in which a search finds nothing."""
    tree = parse(pattern, flags)
    return _always_matched(tree) - {""} if tree else frozenset()


@lru_cache(maxsize=1024)
def fixed_prefix(pattern: str, mode: Mode, flags: int = 0) -> str:
    """The text that a matching subject must start with."""
    tree = parse(pattern, flags)
    return _prefix(tree)[0] if tree and _from_start(tree, mode) else ""


@lru_cache(maxsize=1024)
def first_characters(pattern: str, mode: Mode, flags: int = 0) -> frozenset[str]:
    """The ASCII characters that a matching subject can start with."""
    tree = parse(pattern, flags)
    if tree is None or not _from_start(tree, mode):
        return ASCII
    first, may_be_empty = _first(tree)
    return ASCII if may_be_empty and alphabet(pattern, mode, flags) is None else first & ASCII


def _first(node: Node) -> tuple[frozenset[str], bool]:
    """The characters that a match of the node can start with, and whether it can be empty."""
    match node:
        case Characters(members):
            return members, False
        case Series(parts):
            found = frozenset[str]()
            for first, may_be_empty in map(_first, parts):
                found |= first
                if not may_be_empty:
                    return found, False
            return found, True
        case Either(options):
            firsts = list(map(_first, options))
            return frozenset().union(*(first for first, _ in firsts)), any(empty for _, empty in firsts)
        case Repeat(body, least):
            first, may_be_empty = _first(body)
            return first, may_be_empty or not least
        case Atomic(body):
            return _first(body)
    return ASCII if node is Special.REFERENCE else frozenset(), True


def _from_start(tree: Node, mode: Mode) -> bool:
    return mode != "search" or _passes(tree, Special.START)


def _passes(node: Node, anchor: Special) -> bool:
    """Whether every match goes through the anchor."""
    match node:
        case Series(parts):
            return any(_passes(part, anchor) for part in parts)
        case Either(options):
            return all(_passes(option, anchor) for option in options)
        case Repeat(body, least):
            return least > 0 and _passes(body, anchor)
        case Atomic(body):
            return _passes(body, anchor)
    return node is anchor


def _consumed(node: Node) -> frozenset[str]:
    match node:
        case Characters(members):
            return members
        case Series(parts) | Either(parts):
            return frozenset().union(*map(_consumed, parts))
        case Repeat(body) | Atomic(body):
            return _consumed(body)
    return ASCII if node is Special.REFERENCE else frozenset()


def _always_matched(node: Node) -> frozenset[str]:
    """Some of the strings that the node matches whatever surrounds them."""
    match node:
        case Characters(members):
            return members & ASCII
        case Series(parts):
            return _concatenations(map(_always_matched, parts))
        case Either(options):
            return frozenset().union(*map(_always_matched, options))
        case Repeat(body, 0, most):
            return (_always_matched(body) if most else frozenset()) | {""}
        case Repeat(body, least) if least <= _LONGEST_EXCLUDED:
            return _concatenations([_always_matched(body)] * least)
    return frozenset()


def _concatenations(choices: Iterable[frozenset[str]]) -> frozenset[str]:
    heads = frozenset({""})
    for tails in choices:
        if len(heads) * len(tails) <= _MAX_COMBINATIONS:
            joined = (head + tail for head in heads for tail in tails)
            heads = frozenset(text for text in joined if len(text) <= _LONGEST_EXCLUDED)
        else:
            heads = frozenset().union(heads if "" in tails else (), tails if "" in heads else ())
    return heads


def _prefix(node: Node) -> tuple[str, bool]:
    """What every match of the node starts with, and whether that is all of the match."""
    match node:
        case Characters(members) if len(members) == 1 and members <= ASCII:
            return min(members), True
        case Series(parts):
            known = ""
            for text, whole in map(_prefix, parts):
                known += text
                if not whole:
                    return known, False
            return known, True
        case Either(options):
            columns = map(set, zip(*(_prefix(option)[0] for option in options), strict=False))
            shared = takewhile(lambda column: len(column) == 1, columns)
            return "".join(column.pop() for column in shared), False
        case Repeat(body, least, most) if least > 0:
            text, whole = _prefix(body)
            if whole and len(text) * least <= _LONGEST_PREFIX:
                return text * least, least == most
            return text, False
        case Atomic(body):
            return _prefix(body)
        case Lookaround() | Special.START | Special.END | Special.BOUNDARY:
            return "", True
    return "", False
