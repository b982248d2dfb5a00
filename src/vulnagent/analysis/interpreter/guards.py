"""Turns a test of some input into facts about it."""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Iterable, Set

from vulnagent.analysis import regex
from vulnagent.analysis.interpreter.containers import is_element
from vulnagent.analysis.taint import (
    ALL,
    GUARDED,
    INPUT,
    SCHEME,
    SEGMENTS,
    UNQUOTED,
    Fact,
    Facts,
    Label,
    Path,
    Site,
    Taint,
    both,
)
from vulnagent.analysis.text import URL_RULES, fixes_host, patterns
from vulnagent.analysis.values import HOLE, UNKNOWN, Value

PATH_RULES = frozenset({"path-traversal", "archive-traversal", "file-inclusion"})
_ONE_SLASH = re.compile(r"\^?/(\\w|\[(a-z|A-Z|0-9|\\w)+\]|\[\^/\\\\\]|\(\?!\[(/\\\\|\\\\\\?/)\]\))(?![*?{])")
"""A pattern whose first slash cannot be followed by another, which would start a host."""
_EXTENSIONS = re.compile(r"\\\.\(?(\?:)?[\w|?]+\)?\$$")
_FIXED_DOMAIN = re.compile(
    r"(\(\?i\))?\^https?\??:\\?/\\?/([\w()?:|*+-]|\\[.wd-]|\[[\w\\.-]+\]){0,80}\\\.[\w-]+\\\.[a-z]+(\([\w\\.]+\)\?)?\\?/"
)
"""A pattern for a URL whose host may vary, but only inside one domain."""
_ANYWHERE = re.compile(r"\^?\.\*(.+)(?<!\\)\.\*\$?")
"""How a search is written where only the whole text can be matched."""
_CLIMBS = frozenset({"../"})
_CHARACTERS = frozenset(string.printable + "\0")


def facts(value: Value, label_of: Callable[[Taint], Label | None]) -> Facts:
    tested = (taint for taint in value.taints if taint.kind in GUARDED)
    return tuple(Fact(taint.source, _subject(taint), label) for taint in tested if (label := label_of(taint)))


def _subject(taint: Taint) -> Path:
    """A URL is often tidied before its host is tested, and the test is meant for the original."""
    path = taint.path
    # Every field of a record in a list of addresses tells of the same address.
    skipped = (tuple, int) if "address" in taint.marks else (tuple,) if "host" in taint.marks else ()
    while path and type(path[-1]) in skipped and not is_element(path[-1]):
        path = path[:-1]
    return path if path or not isinstance(taint.source, str) else taint.path


def outcome(if_true: Facts = (), if_false: Facts = ()) -> Value:
    return UNKNOWN.implying(if_false, if_true)


def is_input(value: Value) -> bool:
    return any(taint.kind in INPUT for taint in value.content())


def _is_chosen(folder: Value) -> bool:
    """Whoever calls a library, or runs a program, may say which folder or site other input must keep to."""
    return any(taint.kind == "remote" for taint in folder.content())


def one_of(value: Value, allowed: Value, site: Site) -> Facts:
    """The value equals something, or is in a collection, that the attacker does not choose."""
    if any(taint.marks & {"ancestor", "common-start"} for taint in value.taints) and not _is_chosen(allowed):
        return facts(value, lambda taint: _folder(taint, allowed, site))
    if not value.taints or is_input(allowed):
        return ()
    signs = frozenset(allowed.strings if allowed.constants else ())
    if signs and all(len(sign) == 1 and not sign.isalnum() for sign in signs) and _is_character(value):
        return lacks(value, outside(signs), site)  # an escaper finds `<` so as to treat it, and not to keep it out
    host = Label("its host is checked against fixed values", site, URL_RULES | {"permissive-cors"}, lasting=True)
    if allowed.constants == [""]:
        host = Label("it is checked to name no host", site, frozenset({"ssrf"}), frozenset({SCHEME, "^//"}))
    whole = Label("it is checked against fixed values", site, ALL, lasting=True)
    return facts(value, lambda taint: host if "host" in taint.marks else whole) + _of_upload(value, site)


def _folder(taint: Taint, folder: Value, site: Site) -> Label | None:
    if "common-start" in taint.marks:
        return _prefix(taint, patterns(folder), site)
    if "resolved" in taint.marks:
        return Label("it is resolved and checked to lie in a folder", site, PATH_RULES)
    return Label("its folder is tested before it is resolved, so `..` can follow", site, fails=PATH_RULES)


def _of_upload(part: Value, site: Site) -> Facts:
    """The part of an upload's name that code picks out and tests is its extension."""
    uploads = [taint for taint in part.taints if "upload" in taint.marks and len(taint.path) > 1]
    label = Label("its extension is checked against fixed values", site, frozenset({"unrestricted-upload"}))
    return tuple(Fact(taint.source, taint.path[:1], label) for taint in uploads)


def same_as(value: Value, other: Value, site: Site) -> Facts:
    """An input that equals a cleaned form of itself, as in `basename(name) == name`, is clean already."""
    cleaned = [(taint, label) for taint in other.taints for label in sorted(taint.labels, key=lambda each: each.text)]
    inherited = (Fact(t.source, t.path, label) for t in value.taints for o, label in cleaned if o.source == t.source)
    return both(one_of(value, other, site), tuple(dict.fromkeys(inherited)))


def within(collection: Value, allowed: Value, site: Site) -> Facts:
    return of_whole(one_of(Value(collection.atoms, collection.content()), allowed, site))


def of_whole(known: Facts) -> Facts:
    """What holds for every character or element holds for the whole."""
    lifted = (f._replace(path=f.path[:-1]) if f.path and is_element(f.path[-1]) else f for f in known)
    return tuple(f._replace(path=f.path[:-1]) if _is_split(f.path) and f.label.absent == _CLIMBS else f for f in lifted)


def _is_split(path: Path) -> bool:
    return bool(path) and type(path[-1]) is tuple and path[-1][:1] == (SEGMENTS,)


def is_segments(value: Value) -> bool:
    return bool(value.taints) and all(_is_split(taint.path) for taint in value.taints)


def holds_none(container: Value, needles: list[str], site: Site) -> Facts:
    """None of these is in a text, or among a path's segments."""
    known = lacks(container, needles, site)
    if ".." in needles and is_segments(container):
        label = Label("its segments are checked for `..`", site, absent=_CLIMBS)
        return known + of_whole(facts(container, lambda _: label))
    return known


def other_character(value: Value, texts: Iterable[str], site: Site) -> Facts:
    """One character of some input, or one segment of a path, is none of these."""
    if _is_character(value) and all(_is_split(t.path[:-2] if -1 in t.path else t.path[:-1]) for t in value.taints):
        checked = Label("its segments are checked for `..`", site, absent=_CLIMBS)
        split = Label("it is split at each `/`", site, absent=frozenset({"^/"}))
        return facts(value, lambda _: split) + facts(value, lambda _: checked) if ".." in texts else ()
    if value.taints and all(taint.path[-1:] == (0,) for taint in value.taints):
        starts = lacks(value, (f"^{text}" for text in texts if len(text) == 1), site)
        return tuple(fact._replace(path=fact.path[:-1]) if fact.path[-1:] == (0,) else fact for fact in starts)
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
    return both(known, facts(value, lambda t: hostless if t.marks & {"host", "address"} == {"host"} else empty))


def lacks(value: Value, needles: Iterable[str], site: Site) -> Facts:
    absent = frozenset(needles) - {""}
    label = Label(f"it is checked for {describe(absent)}", site, absent=absent)
    if not any(".." in needle for needle in absent):
        return facts(value, lambda _: label) if absent else ()
    late = Label(
        "it is checked for `..` after it was joined and resolved, which takes them out", site, fails=PATH_RULES
    )
    return facts(value, lambda taint: late if _was_joined_and_resolved(taint.marks) else label)


def _was_joined_and_resolved(marks: frozenset[str]) -> bool:
    return "resolved" in marks and "relative" not in marks and not marks.isdisjoint({"prefixed", "joined"})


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
    if is_resolved and all("relative" in taint.marks for taint in value.taints) and {"..", "../"} & set(options):
        inside = Label("the way to it from its folder is checked not to start with `..`", site, PATH_RULES)
        if_false += facts(value, lambda _: inside)
    if _is_chosen(prefix):
        return UNKNOWN
    if_true = facts(value, lambda taint: _prefix(taint, options, site))
    return outcome(_starting(if_true, {option[:1] for option in options}), if_false)


def _starting(known: Facts, firsts: Set[str]) -> Facts:
    """The same check has shown that the value starts with one of these characters, and so perhaps with no option."""
    if not firsts.isdisjoint({"-", "", HOLE}):
        return known
    absent = {"^-", SCHEME} if firsts == {"/"} else {"^-"}
    return tuple(fact._replace(label=fact.label._replace(absent=fact.label.absent | absent)) for fact in known)


def _prefix(taint: Taint, options: list[str], site: Site) -> Label | None:
    if "resolved" in taint.marks:
        # Where a separator is added on one path, the other is the one on which it is there already.
        if all(option.endswith(("/", "\\")) for option in set(options) - {HOLE} or options):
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
    if sought and sought[0] == "^" and "|" not in sought:
        if_false = lacks(subject, (f"^{start}" for start in regex.excluded(sought[1:], flags)), site)
    if _EXTENSIONS.search(texts[0]) and any("upload" in taint.marks for taint in subject.taints):
        label = Label("its extension must match a pattern", site, frozenset({"unrestricted-upload"}))
    return if_false, _starting(facts(subject, lambda _: label), regex.first_characters(texts[0], mode, flags))
