"""What methods and functions do to text, and what matching a pattern shows."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from vulnagent.analysis import folding, regex, text
from vulnagent.analysis.interpreter import conditions, containers, guards, library, members
from vulnagent.analysis.interpreter.effects.registry import change, effect, index_of
from vulnagent.analysis.regex.groups import captured
from vulnagent.analysis.taint import ALL, SEGMENTS, Label, merge
from vulnagent.analysis.values import (
    ANY,
    HOLE,
    UNKNOWN,
    Const,
    Fields,
    Value,
    constant,
    union,
    unknown,
)
from vulnagent.knowledge.schema import Row

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall


_FOLDED_METHODS = """
    capitalize casefold count endswith find index isalnum isalpha isdecimal isdigit isidentifier isnumeric lower lstrip
    partition removeprefix removesuffix replace rfind rindex rpartition rsplit rstrip split startswith strip swapcase
    title upper
"""
_FOLDED: dict[str, Callable[..., Any]] = {
    **{name: getattr(str, name) for name in _FOLDED_METHODS.split()},
    **{function.__name__: function for function in (abs, bool, chr, complex, float, int, len, max, min, ord, round)},
}
"""A library file may come with the scanned tree, so it cannot name just any function."""
_SHELL_QUOTES = ("'\\''", "'\"'\"'")


def fold(this: LibraryCall, row: Row) -> Value | None:
    name, arguments = row.folds if isinstance(row.folds, str) else this.api.name.rpartition(".")[2], this.arguments
    if arguments.keywords or arguments.more or arguments.mapping:
        return None
    operands = [*filter(None, [arguments.receiver]), *arguments.positional]
    function = _FOLDED.get(name)
    if function is None or not all(len(value.constants or ()) for value in operands):
        return None
    if name.endswith(("split", "partition")) and all(len(value.atoms) == 1 for value in operands):
        with suppress(TypeError, ValueError):
            pieces = function(*((value.constants or [])[0] for value in operands))
            return containers.sequence(this.frame, "list", list(map(constant, pieces)), this.node)
    return folding.fold(function, operands)


@effect("same")
def _same(this: LibraryCall, _: Row) -> Value:
    return _as_one_text(this.receiver)


def _as_one_text(value: Value) -> Value:
    return Value(value.atoms, value.content(), site=value.site)


@effect("strip")
def _strip(this: LibraryCall, _: Row) -> Value:
    """It takes the given characters off the start."""
    stripped, given = _as_one_text(this.receiver), this.argument(0)
    if len(given.atoms) != 1 or not given.strings or not given.strings[0]:
        return stripped
    absent = frozenset(f"^{character}" for character in given.strings[0])
    label = Label(f"{guards.describe(absent)} is stripped from its start", this.site, absent=absent)
    taints = (taint._replace(marks=taint.marks - {text.AT_ROOT}).labelled(label) for taint in stripped.taints)
    loses_start = any(pattern[:1] in given.strings[0] for pattern in text.patterns(stripped))
    return unknown(tuple(taints)) if loses_start else stripped.with_taints(tuple(taints))


@effect("first")
def _first(this: LibraryCall, row: Row) -> Value:
    return this.value(row.flow_from[0] if row.flow_from else "0") or UNKNOWN


@effect("text")
def _text(this: LibraryCall, _: Row) -> Value:
    return text.concat([members.as_text(this.frame, this.argument(0), this.node)], this.site)


@effect("write")
def _write(this: LibraryCall, row: Row) -> Value:
    """A builder keeps its text as its first element. A row that `returns` makes a new one."""
    is_new = row.returns not in (None, "self")
    builder = Value(library.described(this, row).atoms, identity=this.node) if is_new else this.receiver
    given = [value for operand in row.flow_from or ("0+",) for value in this.values(operand)]
    pieces = [members.as_text(this.frame, value, this.node) for value in given]
    is_empty = is_new or not (builder.items() or builder.taints)
    before = constant("") if is_empty else containers.get(builder, constant(0), this.node)
    builder = builder.with_field((0,), text.concat([before if before.atoms else UNKNOWN, *pieces], this.site))
    if not is_new:
        change(this, builder)
    return builder


@effect("format")
def _format(this: LibraryCall, row: Row) -> Value:
    arguments = this.arguments
    template = this.receiver.fields.get("#template", this.receiver)

    def argument(key: int | str) -> Value:
        given = arguments.get(key) if isinstance(key, int) else arguments.keywords.get(key)
        holder = arguments.more if isinstance(key, int) else arguments.mapping or arguments.get(0)
        found = given or (
            holder if isinstance(key, int) else holder and containers.get(holder, constant(key), this.node)
        )
        return members.as_text(this.frame, found, this.node) if found and found.atoms else UNKNOWN

    patterns = text.patterns(template)
    if not template.tainted and not any(HOLE in pattern for pattern in patterns):
        with suppress(ValueError):
            return union(text.braces(pattern, argument, this.site) for pattern in patterns)
    return text.concat([template, *arguments.values()], this.site)


@effect("join")
def _join(this: LibraryCall, _: Row) -> Value:
    separator, given = this.receiver, this.argument(0)
    elements = containers.in_order(given)
    if elements is None:
        first = [given.fields[(0,)], separator] if (0,) in given.fields else []
        rest = Value(given.atoms, given.taints, {k: f for k, f in given.fields.items() if k != (0,)})
        return text.concat([*first, members.each(this.frame, rest, this.node), separator, UNKNOWN], this.site)
    return text.concat([part for element in elements for part in (separator, element)][1:], this.site)


@effect("join-path", "join-below")
def _join_path(this: LibraryCall, row: Row) -> Value:
    """A later part that is absolute replaces the earlier ones, unless it is joined below them."""
    marks = {"joined", "prefixed"} if row.effect == "join-below" else {"joined"}
    parts = [value for operand in row.flow_from for value in this.values(operand)]
    first, *later = parts or [UNKNOWN]
    if later and not any(part.tainted for part in later) and text.patterns(later[-1]) == [""]:
        return text.concat([first, *later[:-1], constant("/")], this.site)
    taints = tuple(map(text.as_base, first.content())) if later else first.content()
    for part in later:
        taints = merge(taints, (t._replace(marks=t.marks - {"resolved"} | marks) for t in part.content()))
    return Value(library.described(this, row).atoms, taints, identity=this.node)


def _without(this: LibraryCall, subject: Value, absent: frozenset[str], replacement: Value, how: str) -> Value:
    """The subject after something was taken out of it. Removing a longer text once can leave it behind."""
    kept = "".join(text.patterns(replacement))
    escaped = {gone for gone in absent if kept in (gone * 2, f"\\{gone}")}
    gone = frozenset(n for n in absent if (len(n) == 1 or n == "..") and (n not in kept or n in escaped))
    if absent == {"'"} and kept in _SHELL_QUOTES:
        label = Label(f"{how} escapes `'` for a shell", this.site, absent=absent, fails=frozenset({"sql-injection"}))
    elif gone:
        # Between a shell's single quotes a backslash escapes nothing.
        fails = frozenset(["command-injection"] if kept == "\\'" else [])
        verb = "escapes" if gone == escaped else "removes"
        label = Label(f"{how} {verb} {guards.describe(gone)}", this.site, absent=gone, fails=fails)
    else:
        label = Label(f"{how} removes text in one pass, and what is left can form it again", this.site, fails=ALL)
    taints = subject.content()
    if not (gone and gone == absent and len(gone) == 1):  # with one character swapped, a check of it still tells
        taints = containers.parts_of(taints, this.node.span)
    kept_taints = tuple(taint.labelled(label) for taint in taints) if absent else taints
    # A placeholder in a fixed text is filled in like this, so the text before it still counts.
    start = Value(tuple(Const(known.partition(min(absent, default="") or HOLE)[0], "") for known in subject.strings))
    filled = text.concat([start if start.atoms else UNKNOWN, replacement, UNKNOWN], this.site)
    return Value(filled.atoms if replacement.tainted else UNKNOWN.atoms, merge(kept_taints, filled.taints))


@effect("replace")
def _replace(this: LibraryCall, _: Row) -> Value:
    old, new = (union(value.items() or [value]) for value in map(this.argument, (0, 1)))  # either may be a list
    absent = frozenset(old.strings if old.constants and not this.arguments.get(2) else ())
    return _without(this, this.receiver, absent, new, "`replace`")


@effect("translate")
def _translate(this: LibraryCall, _: Row) -> Value:
    table = this.argument(0)
    absent = frozenset(containers.keys_of(table, this.node).strings)
    values = containers.values_of(table, this.node)
    replacement = constant("".join(values.strings)).with_taints(values.content())
    return _without(this, this.receiver, absent, replacement, "`translate`")


@effect("split")
def _split(this: LibraryCall, row: Row) -> Value:
    """Only the last piece is known to lack the separator: the others are often joined up again."""
    subject = this.value(row.flow_from[0]) or UNKNOWN
    separators = [row.constant] if isinstance(row.constant, str) else this.argument(0, "sep").strings
    step = (SEGMENTS, this.node.span) if separators == ["/"] and not row.constant else this.node.span
    pieces = unknown(containers.parts_of(subject.content(), step))
    if len(separators) != 1 or not separators[0] or not subject.tainted:
        return pieces
    name = this.api.name.rpartition(".")[2]
    label = Label(f"only what follows the last `{separators[0]}` is kept", this.site, absent=frozenset(separators))
    last = unknown(tuple(taint.derived(-1).labelled(label) for taint in pieces.taints))
    fields: Fields = {(place,): last for place in _places_of_last(this, row, name)}
    start = text.patterns(subject)[0].partition(HOLE)[0]
    if len(subject.atoms) == 1 and name in ("split", "partition") and not row.constant and separators[0] in start:
        fields[(0,)] = constant(start.partition(separators[0])[0])
    return pieces.with_fields(fields)


def _places_of_last(this: LibraryCall, row: Row, name: str) -> list[int]:
    """The indices that give what follows the last separator."""
    limit = this.arguments.get(1, "maxsplit")
    if name == "partition" or (limit and name == "split"):
        return []
    if name == "rpartition":
        return [-1, 2]
    is_pair = row.constant or (limit and name == "rsplit" and index_of(limit) == 1)
    return [-1, 1] if is_pair else [-1]


@effect("words")
def _words(this: LibraryCall, row: Row) -> Value | None:
    """A command line as a list. Input that is not quoted can add words of its own."""
    line = this.value(row.flow_from[0]) or UNKNOWN
    starts = [pattern.partition(HOLE)[0].split(" ") for pattern in text.patterns(line)]
    if not line.tainted or not all(len(words) > 1 and words[0] for words in starts):
        return None
    taints = containers.parts_of(line.content(), this.node.span)
    rest = unknown(tuple(t if "shell-quoted" in t.marks else t._replace(marks=t.marks - {"prefixed"}) for t in taints))
    known = starts[0][:-1] if len(starts) == 1 else [starts[0][0]]
    fields: Fields = {(place,): constant(word) for place, word in enumerate(known)}
    return Value((this.frame.builtin("list"),), fields=fields | {ANY: rest}, identity=this.node)


@effect("find")
def _find(this: LibraryCall, _: Row) -> Value:
    subject, sought = this.receiver, this.argument(0)
    if not subject.taints or this.arguments.get(1):
        return UNKNOWN
    found = guards.outcome(if_false=guards.holds_none(subject, sought.strings if sought.constants else [], this.site))
    return UNKNOWN.with_fields(
        {conditions.FOUND: found, conditions.FIRST: guards.starts_with(subject, sought, this.site)}
    )


@effect("starts-with")
def _starts_with(this: LibraryCall, _: Row) -> Value:
    return guards.starts_with(this.receiver, this.argument(0), this.site)


@effect("contains-any")
def _contains_any(this: LibraryCall, _: Row) -> Value:
    sought = this.argument(0)
    characters = sought.strings[0] if sought.strings and len(sought.atoms) == 1 else ""
    return guards.outcome(if_false=guards.lacks(this.receiver, characters, this.site))


@effect("ends-with")
def _ends_with(this: LibraryCall, _: Row) -> Value:
    return guards.ends_with(this.receiver, this.argument(0), this.site)


def _pattern(this: LibraryCall, row: Row) -> tuple[Value, int]:
    """The pattern and its flags, whether it is compiled or passed as text."""
    given = this.value(row.about) or UNKNOWN
    holder = given if "#pattern" in given.fields else this.receiver
    flags = holder.fields.get("#flags") or this.value("flags" if row.effect == "substitute" else "2|flags")
    return given.fields.get("#pattern", given), (flags and index_of(flags)) or 0


@effect("match", "search", "fullmatch", "findall")
def _match(this: LibraryCall, row: Row) -> Value:
    (pattern, flags), subject = _pattern(this, row), this.value(row.flow_from[0]) or UNKNOWN
    if not subject.tainted:
        return UNKNOWN
    mode: regex.Mode = "match" if row.effect == "match" else "fullmatch" if row.effect == "fullmatch" else "search"
    groups = containers.parts_of(subject.taints, this.node.span)
    for known in pattern.strings if pattern.constants and len(pattern.atoms) == 1 else ():
        if (alphabet := regex.alphabet(known, "fullmatch", flags)) is not None:
            label = Label("only what a pattern matched is kept", this.site, absent=guards.outside(alphabet))
            groups = tuple(taint.labelled(label) for taint in groups)
    numbered = _numbered(this, unknown(groups), pattern, flags) if row.returns == "list" else unknown(groups)
    return numbered.implying(*guards.matches(subject, pattern, mode, flags, this.site))


def _numbered(this: LibraryCall, match: Value, pattern: Value, flags: int) -> Value:
    """A match that is a list of its groups. One may hold fewer kinds of character than the whole."""
    fields: Fields = {}
    groups = captured(pattern.strings[0]) if len(pattern.atoms) == len(pattern.strings) == 1 else {}
    for number, group in groups.items():
        if absent := guards.outside(regex.alphabet(group, "fullmatch", flags) or guards.outside(frozenset())):
            label = Label("only what a group of a pattern matched is kept", this.site, absent=absent)
            fields[number,] = unknown(tuple(taint.derived(number).labelled(label) for taint in match.taints))
    return match.with_fields(fields)


@effect("substitute")
def _substitute(this: LibraryCall, row: Row) -> Value:
    pattern, flags = _pattern(this, row)
    subject, replacement = (this.value(operand) or UNKNOWN for operand in row.flow_from)
    known = pattern.strings if subject.tainted and pattern.constants and "count" not in this.arguments.keywords else []
    absent = regex.excluded(known[0], flags) if len(known) == 1 else frozenset()
    return _without(this, subject, absent, replacement, "the substitution")
