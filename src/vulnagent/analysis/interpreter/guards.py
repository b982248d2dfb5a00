"""Turns a test of some input into facts about it."""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Iterable

from vulnagent.analysis import regex
from vulnagent.analysis.interpreter.containers import is_element
from vulnagent.analysis.taint import ALL, GUARDED, INPUT, SCHEME, UNQUOTED, Fact, Facts, Label, Path, Site, Taint, both
from vulnagent.analysis.text import URL_RULES, fixes_host, patterns
from vulnagent.analysis.values import HOLE, UNKNOWN, Value

PATH_RULES = frozenset({"path-traversal", "archive-traversal", "file-inclusion"})
_ONE_SLASH = re.compile(r"\^?/(\\w|\[(a-z|A-Z|0-9|\\w)+\]|\[\^/\\\\\])(?![*?{])")
"""A pattern whose first slash cannot be followed by another, which would start a host."""
_EXTENSIONS = re.compile(r"\\\.\(?(\?:)?[\w|?]+\)?\$$")
_FIXED_DOMAIN = re.compile(
    r"(\(\?i\))?\^https?\??:\\?/\\?/([\w()?:|*+-]|\\[.wd-]|\[[\w\\.-]+\]){0,80}\\\.[\w-]+\\\.[a-z]+(\([\w\\.]+\)\?)?\\?/"
)
"""A pattern for a URL whose host may vary, but only inside one domain."""
_ANYWHERE = re.compile(r"\^?\.\*(.+)(?<!\\)\.\*\$?")
"""How a search is written where only the whole text can be matched."""
_CHARACTERS = frozenset(string.printable + "\0")


def facts(value: Value, label_of: Callable[[Taint], Label | None]) -> Facts:
    tested = (taint for taint in value.taints if taint.kind in GUARDED)
    return tuple(Fact(taint.source, _subject(taint), label) for taint in tested if (label := label_of(taint)))


def _subject(taint: Taint) -> Path:
    """A URL is often tidied before its host is tested, and the test is meant for the original."""
    path = taint.path
    while "host" in taint.marks and path and type(path[-1]) is tuple and not is_element(path[-1]):
        path = path[:-1]
    return path if path or not isinstance(taint.source, str) else taint.path


def outcome(if_true: Facts = (), if_false: Facts = ()) -> Value:
    return UNKNOWN.implying(if_false, if_true)


def is_input(value: Value) -> bool:
    return any(taint.kind in INPUT for taint in value.content())


def one_of(value: Value, allowed: Value, site: Site) -> Facts:
    """The value equals something, or is in a collection, that the attacker does not choose."""
    if not value.taints or is_input(allowed):
        return ()
    signs = frozenset(allowed.strings if allowed.constants else ())
    if signs and all(len(sign) == 1 and not sign.isalnum() for sign in signs) and _is_character(value):
        return lacks(value, outside(signs), site)  # an escaper finds `<` so as to treat it, and not to keep it out
    host = Label("its host is checked against fixed values", site, URL_RULES, lasting=True)
    whole = Label("it is checked against fixed values", site, ALL, lasting=True)
    return facts(value, lambda taint: host if "host" in taint.marks else whole) + _of_upload(value, site)


def _of_upload(part: Value, site: Site) -> Facts:
    """The part of an upload's name that code picks out and tests is its extension."""
    uploads = [taint for taint in part.taints if "upload" in taint.marks and len(taint.path) > 1]
    label = Label("its extension is checked against fixed values", site, frozenset({"unrestricted-upload"}))
    return tuple(Fact(taint.source, taint.path[:1], label) for taint in uploads)


def same_as(value: Value, other: Value, site: Site) -> Facts:
    """An input that equals a cleaned form of itself, as in `basename(name) == name`, is clean already."""
    cleaned = [(taint, label) for taint in other.taints for label in sorted(taint.labels, key=lambda each: each.text)]
    inherited = (Fact(t.source, t.path, label) for t in value.taints for o, label in cleaned if o.source == t.source)
    return one_of(value, other, site) + tuple(inherited)


def within(collection: Value, allowed: Value, site: Site) -> Facts:
    return of_whole(one_of(Value(collection.atoms, collection.content()), allowed, site))


def of_whole(known: Facts) -> Facts:
    """What holds for every character or element holds for the whole."""
    return tuple(f._replace(path=f.path[:-1]) if f.path and is_element(f.path[-1]) else f for f in known)


def other_character(value: Value, texts: Iterable[str], site: Site) -> Facts:
    """One character of some input is none of these."""
    return lacks(value, (text for text in texts if len(text) == 1), site) if _is_character(value) else ()


def _is_character(value: Value) -> bool:
    return bool(value.taints) and all(taint.path and is_element(taint.path[-1]) for taint in value.taints)


def implied(value: Value, outcome: bool, site: Site) -> Facts:
    """What holds if the value is true, or false. A false value is empty, and so carries no input."""
    known = value.implies[outcome] if value.implies else ()
    if outcome or not value.taints:
        return known
    hostless = Label("it is checked to name no host", site, frozenset({"open-redirect"}))
    empty = Label("it is empty on this path", site, ALL, lasting=True)
    return both(known, facts(value, lambda taint: hostless if "host" in taint.marks else empty))


def lacks(value: Value, needles: Iterable[str], site: Site) -> Facts:
    absent = frozenset(needles) - {""}
    label = Label(f"it is checked for {describe(absent)}", site, absent=absent)
    if not any(".." in needle for needle in absent):
        return facts(value, lambda _: label) if absent else ()
    late = Label(
        "it is checked for `..` after it was joined and resolved, which takes them out", site, fails=PATH_RULES
    )
    return facts(value, lambda t: late if {"resolved", "prefixed"} <= t.marks and "relative" not in t.marks else label)


def describe(needles: frozenset[str]) -> str:
    shown = [f"`{repr(needle.lstrip('^') or needle)[1:-1]}`" for needle in sorted(needles)]
    return ", ".join(shown) if len(shown) <= 6 else "characters outside a fixed set"


def outside(alphabet: frozenset[str]) -> frozenset[str]:
    return _CHARACTERS - alphabet


def starts_with(value: Value, prefix: Value, site: Site) -> Value:
    options = [p for each in prefix.items() or [prefix] for p in patterns(each)]
    # Until a path is resolved, `..` can stand further in, and come to the front later.
    is_resolved = all("resolved" in taint.marks for taint in value.taints if taint.kind in GUARDED)
    shown = (option for option in options if HOLE not in option and (is_resolved or not option.startswith("..")))
    if_false = lacks(value, (f"^{option}" for option in shown), site)
    return UNKNOWN if is_input(prefix) else outcome(facts(value, lambda t: _prefix(t, options, site)), if_false)


def _prefix(taint: Taint, options: list[str], site: Site) -> Label | None:
    if "resolved" in taint.marks:
        if all(option.endswith(("/", "\\")) for option in options):
            return Label("it is resolved and checked to lie in a folder", site, PATH_RULES)
        text = "the prefix test has no separator, so a sibling folder whose name starts the same way passes"
        return Label(text, site, fails=PATH_RULES)
    if all(map(fixes_host, options)):
        return Label(
            "it is checked for a prefix, which fixes a URL's host but lets `..` follow",
            site,
            URL_RULES,
            fails=PATH_RULES,
            anchors=True,
        )
    if options == ["/"]:
        return Label("it is checked to start with `/`", site, absent=frozenset({SCHEME}))
    if options == ["'"]:
        return Label("it is checked to open a quoted text", site, absent=frozenset({UNQUOTED}))
    if options == [HOLE]:
        text = "it is checked for a prefix that we cannot see, and was not resolved first"
        return Label(text, site, doubts=URL_RULES, fails=PATH_RULES, anchors=True)
    return Label("a prefix test leaves the rest of the value free", site, fails=PATH_RULES | URL_RULES)


def ends_with(value: Value, suffix: Value, site: Site) -> Value:
    options = [p for each in suffix.items() or [suffix] for p in patterns(each)]
    if all(option.startswith(".") for option in options):
        label = Label("its host is checked to be in a fixed domain", site, URL_RULES, lasting=True)
    else:
        label = Label("the suffix test has no dot, so another domain can end the same way", site, fails=URL_RULES)
    return outcome(facts(value, lambda taint: label if "host" in taint.marks else None))


def matches(subject: Value, pattern: Value, mode: regex.Mode, flags: int, site: Site) -> tuple[Facts, Facts]:
    """What holds if the pattern does not match, and if it does."""
    if is_input(pattern):
        return (), ()
    if not pattern.constants or len(texts := pattern.strings) != 1:
        unseen = Label("it is matched against a pattern that we cannot see", site, doubts=ALL)
        return (), facts(subject, lambda _: unseen)
    alphabet = regex.alphabet(texts[0], mode, flags)
    prefix = regex.fixed_prefix(texts[0], mode, flags)
    is_local = prefix == "/" and _ONE_SLASH.match(texts[0])
    clears = URL_RULES if fixes_host(prefix) or is_local or _FIXED_DOMAIN.match(texts[0]) else frozenset()
    if alphabet is not None:
        label = Label("it must match an anchored pattern", site, clears, outside(alphabet), lasting="%" not in alphabet)
    elif clears:
        label = Label("it must match a pattern that fixes the host", site, clears)
    else:
        label = Label("the pattern is not anchored at both ends, so any text can follow", site, fails=ALL)
    sought = texts[0] if mode == "search" else inner[1] if (inner := _ANYWHERE.fullmatch(texts[0])) else None
    if_false = lacks(subject, regex.excluded(sought, flags), site) if sought else ()
    if _EXTENSIONS.search(texts[0]) and any("upload" in taint.marks for taint in subject.taints):
        label = Label("its extension must match a pattern", site, frozenset({"unrestricted-upload"}))
    return if_false, facts(subject, lambda _: label)
