"""Builds text from parts, and notes where in it each input lands."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from string import Formatter
from typing import NamedTuple

from vulnagent.analysis.taint import INPUT, Label, Site, Taint, Taints, merge
from vulnagent.analysis.values import HOLE, Atom, Const, Text, Value, constant, unknown

URL_RULES = frozenset({"ssrf", "open-redirect"})

QUOTES = {"'": "quoted", '"': "double-quoted", "`": "backquoted"}
"""The mark of a value that sits between two of each."""
PLACES = frozenset({*QUOTES.values(), "misplaced", "bare", "in-tag", "in-apostrophes", "in-markup"})
"""The marks that say where in a larger text a value sits."""
AT_ROOT, AFTER_HOST, BASE = "at-root", "after-host", "base"
"""Marks: only a slash comes before it; a URL's host comes just before it; it is a folder or a URL that is added to."""
FAILS_AT = {
    "sql-escaped": "bare",
    "tags-escaped": "in-tag",
    "quotes-escaped": "in-apostrophes",
    "json-escaped": "in-markup",
}
"""For a sanitiser's mark, the place where it is no defence."""
IN_MARKUP = "the text before it is markup"
IN_STATEMENT = "the text before it is SQL"

_MOST_PATTERNS = 8
_LONGEST = 1000
_HOST_ENDED = re.compile(
    r"(?:(?:[a-z][\w+.-]*:|\0:)?//[^/\\?#]+|(?![\w\0+.-]*:/?/?$)[^/\\?#]+)[/?#]|/[^/\\\0]|[?#]", re.I
)
_OPEN_HOST = re.compile(r"(?:[\w\0+.-]*:)?//[^/?#]*$")
_ENDS_IN_HOST = re.compile(r"[\w\0+.-]+://[^/?#]*[^/?#@.:-]$")
_TABLE = re.compile(r"(?i)\b(?:from|into|update|join)\s+[`\"\[]?\0?(\w+)")  # a setting may give it a prefix
_ESCAPING_FAILS = re.compile(r"""(?i)<\w[^<>]*\s([\w-]+=|on\w+=("[^"]*|'[^']*))$|<script[^<>]*>[^<>"'`]*$""")
_STARTS_LINK = re.compile(r"""(?i)<\w[^<>]*\s(href|src|action)=["']$""")
_IN_TAG = re.compile(r"(?i)<\w[^<>]*$|<script[^<>]*>[^<>]*$")
_ESCAPED_IN_VAIN = {
    "quotes-escaped": re.compile(r"<\w[^<>]*\s[\w-]+='[^']*$"),
    "json-escaped": re.compile(r"(?is)^(?!.*<script(?!.*</script)).*</?[a-z]"),
}
"""For a sanitiser's mark, the text that leads to the place where it fails."""
_MARKUP = re.compile(r"</?[a-zA-Z]")
_STATEMENT = re.compile(r"(?i)\s*(select|insert|update|delete|replace)\s")
_PRINTF = re.compile(r"%(?:\(([^)]*)\))?(?:\[?(\d{1,3})[$\]])?[-+ #0]*[\d*]*(?:\.[\d*]+)?([a-zA-Z%])")
_TAKES_NO_VALUE = {"%": "%", "n": "\n"}

Lookup = Callable[[int | str], Value]


def patterns(value: Value) -> list[str]:
    """Each text that the value can be, with a hole for what is unknown."""
    found = (a.pattern if type(a) is Text else str(a.value) if type(a) is Const else HOLE for a in value.atoms)
    return list(dict.fromkeys(found)) or [HOLE]


def fixes_host(prefix: str) -> bool:
    """Whether a URL that starts so goes to the same host whatever follows."""
    return bool(_HOST_ENDED.match(prefix)) and not _OPEN_HOST.match(prefix)


def has_gap_in_tag(markup: str) -> bool:
    return any(_IN_TAG.search(markup, 0, gap.start()) for gap in re.finditer(HOLE, markup))


class Table(NamedTuple):
    name: str


def table_of(statement: str) -> Table | None:
    """The one table that an SQL statement works on, if it plainly has just one."""
    found = {name.lower() for name in _TABLE.findall(statement)}
    return Table(found.pop()) if len(found) == 1 else None


def concat(parts: Sequence[Value], site: Site) -> Value:
    built, taints = [""], Taints()
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        if part.tainted:
            is_path = all(pattern.startswith("/") for pattern in patterns(part))  # it ends a host before it
            before = [start + "/" for start in built] if is_path and all(built) else built
            is_base = built == [""] and following and all(each.startswith("/") for each in patterns(following))
            placed = (_placed(taint, before, site) for taint in part.content())
            taints = merge(taints, map(as_base, placed) if is_base else placed)
        endings = patterns(part)
        if len(built) * len(endings) > _MOST_PATTERNS:
            endings = [HOLE]
        built = [start + ending for start in built for ending in endings]
    return Value(tuple(dict.fromkeys(map(_atom, built))), taints)


def as_base(taint: Taint) -> Taint:
    """Only a library's caller is trusted with one, so no other input needs a shape of its own for it."""
    return taint._replace(marks=taint.marks | {BASE}) if taint.kind == "library" else taint


def _atom(pattern: str) -> Atom:
    if len(pattern) > _LONGEST:
        pattern = pattern[: _LONGEST // 2] + HOLE
    return Text(re.sub("\0+", HOLE, pattern)) if HOLE in pattern else Const(pattern, "")


def _placed(taint: Taint, prefixes: list[str], site: Site) -> Taint:
    marks = taint.marks - {"structured"}
    if all(prefixes):
        marks = (marks - {"resolved", AT_ROOT}) | {"prefixed"}
        if prefixes == ["/"]:
            marks |= {AT_ROOT}
        follows_host = all(map(_ENDS_IN_HOST.match, prefixes))
        if follows_host:
            marks |= {AFTER_HOST}
        marks |= {mark for quote, mark in QUOTES.items() if all(prefix.count(quote) % 2 for prefix in prefixes)}
        in_script = "html-escaped" in marks and all(map(_ESCAPING_FAILS.search, prefixes))
        if "html-escaped" in marks and "prefixed" not in taint.marks and taint.kind != "stored":
            in_script = in_script or all(map(_STARTS_LINK.search, prefixes))
        if marks & {"tags-escaped", "quoted", "double-quoted"} and all(map(_IN_TAG.search, prefixes)):
            marks |= {"in-tag"}
        for mark in marks & _ESCAPED_IN_VAIN.keys():
            if all(map(_ESCAPED_IN_VAIN[mark].search, prefixes)):
                marks |= {FAILS_AT[mark]}
        if "sql-escaped" in marks and marks & {"quoted", "double-quoted"}:
            marks -= {"bare"}
        elif "sql-escaped" in marks and all(_is_outside_quotes(prefix) for prefix in prefixes):
            marks |= {"bare"}
        if site.function.module.dialect.shares_variables:
            taint = _assembled(taint, prefixes, site)
        if in_script or ("shell-quoted" in marks and marks & {"quoted", "double-quoted"}):
            marks |= {"misplaced"}
        if all(map(fixes_host, prefixes)) or (follows_host and AT_ROOT in taint.marks):
            taint = taint.labelled(Label("the text before it fixes the URL's host", site, URL_RULES, lasting=True))
        elif all(prefix == HOLE for prefix in prefixes):
            taint = taint.labelled(Label("it follows a base that may fix the host", site, doubts=URL_RULES))
    return taint._replace(marks=marks)


def _assembled(taint: Taint, prefixes: list[str], site: Site) -> Taint:
    """Notes where it first became part of a page, and which functions made it part of a statement."""
    if all(map(_MARKUP.search, prefixes)) and all(label.text != IN_MARKUP for label in taint.labels):
        return taint.labelled(Label(IN_MARKUP, site, lasting=True))
    if taint.kind in INPUT and any(map(_STATEMENT.match, prefixes)):
        whole = Site(site.function, site.function.span)
        return taint.labelled(Label(IN_STATEMENT, whole, lasting=True))
    return taint


def _is_outside_quotes(prefix: str) -> bool:
    return prefix[-1] != HOLE and not prefix.count("'") % 2 and not prefix.count('"') % 2


def numeric(value: Value, site: Site) -> Value:
    label = Label("it is used as a number", site, frozenset({"all"}), lasting=True)
    return unknown(tuple(taint.labelled(label) for taint in value.content()))


def printf(template: str, argument: Lookup, site: Site) -> Value:
    parts, end, position = [], 0, 0
    for match in _PRINTF.finditer(template):
        parts.append(_literal(template[end : match.start()]))
        end = match.end()
        name, place, style = match.groups()
        if style in _TAKES_NO_VALUE:
            parts.append(constant(_TAKES_NO_VALUE[style]))
            continue
        value = argument(name if name is not None else int(place) - 1 if place else position)
        parts.append(value if style in "sSrabcvqwj" else numeric(value, site))
        position += 1
    return concat([*parts, _literal(template[end:])], site)


def braces(template: str, argument: Lookup, site: Site) -> Value:
    """Raises ValueError if the template is malformed."""
    parts, position = [], 0
    for before, name, style, _ in Formatter().parse(template):
        parts.append(_literal(before))
        if name is not None:
            head = re.split(r"[.\[]", name)[0]
            value = argument(int(head) if head.isdecimal() else head or position)
            position += not head
            if key := re.fullmatch(r"\w*\[(\w+)\]", name):
                value = value.fields.get((int(key[1]) if key[1].isdecimal() else key[1],), value)
            if style and style[-1] in "dfxXeEgob%":
                value = numeric(value, site)
            parts.append(value if head == name and not style else unknown(value.content()))
    return concat(parts, site)


def _literal(text: str) -> Value:
    return Value((_atom(text),))
