"""Go has few helpers for text, so its code spells them out. These turn the spelling into what it means."""

from __future__ import annotations

import re
from collections.abc import Sequence

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.common import building

_HAS_POSITION: dict[tuple[str, ir.Scalar], bool] = {
    ("!=", -1): True, (">", -1): True, (">=", 0): True, ("==", -1): False, ("<", 0): False,
}  # fmt: skip
_HAS_SOME: dict[tuple[str, ir.Scalar], bool] = {("!=", 0): True, (">", 0): True, (">=", 1): True, ("==", 0): False}
_SEARCHES = {
    **dict.fromkeys(("Index", "IndexByte", "IndexRune", "LastIndex", "LastIndexByte"), "Contains"),
    "IndexAny": "ContainsAny",
    "IndexFunc": "ContainsFunc",
}
_SHORT_LENGTH = re.compile(r"len\((.+)\) *(?:>=?|!=) *[0-3]")
_COUNTING = re.compile(r"(\w+) := 0; \1 < len\((\w+)\); \1\+\+")
_ENDS_OPTIONS = ("--", "--end-of-options")


def comparison(span: Span, symbol: str, left: ir.Expr, right: ir.Expr) -> ir.Expr | None:
    """The test that a comparison with a constant stands for."""
    if not isinstance(right, ir.Constant):
        return None
    name, key = _searcher(left), (symbol, right.value)
    test: ir.Expr
    if symbol in ("==", "!=") and (start := _tested_start(left, right.value)):
        test = building.call(span, building.builtin(span, "<starts with>"), start[0], ir.Constant(span, start[1]))
        passes = symbol == "=="
    elif name in _SEARCHES and key in _HAS_POSITION:
        test, passes = _renamed(left, _SEARCHES[name]), _HAS_POSITION[key]
    elif name == "Count" and key in _HAS_SOME:
        test, passes = _renamed(left, "Contains"), _HAS_SOME[key]
    elif isinstance(host := _measured(left), ir.Attribute) and host.name == "Host" and key in _HAS_SOME:
        test, passes = building.binary(span, "==", host, ir.Constant(span, "")), not _HAS_SOME[key]
    else:
        return None
    return test if passes else building.negation(span, test)


def only_allows_indexing(test: str, following: str) -> bool:
    """As the first half of `len(s) > 1 && s[1] == '/'` does."""
    measured = _SHORT_LENGTH.fullmatch(test)
    return measured is not None and following.lstrip("(").startswith(f"{measured[1]}[")


def is_last_index(collection: str, index: str) -> bool:
    return "".join(index.split()) == f"len({collection})-1"


def counted_through(head: str, body: str) -> tuple[str, str] | None:
    """The `s` and `i` of `for i := 0; i < len(s); i++`, if the loop reads `s[i]` and changes neither."""
    if not (counted := _COUNTING.fullmatch(head)):
        return None
    counter, name = counted.groups()
    change = rf"\b({name}|{counter})\b(\[\w+\][\w.]*)?(, [^=\n]+)? ?(\+\+|--|[-+*/|&^:]?= )|&{name}\["
    return (name, counter) if f"{name}[{counter}]" in body and not re.search(change, body) else None


def last_piece(span: Span, start: ir.Expr) -> ir.Expr | None:
    """For a slice that starts at `strings.LastIndex(s, "/")+1`."""
    match start:
        case ir.Operation(op=Op.ADD, operands=(search, ir.Constant(value=1))):
            if _searcher(search) in ("LastIndex", "LastIndexByte"):
                return ir.Item(span, _renamed(search, "Split"), ir.Constant(span, -1))
    return None


def marking_operands(words: Sequence[ir.Expr]) -> list[ir.Expr]:
    """What follows `--` is no option, wherever the list then goes and however it is put together."""
    ends = (n for n, word in enumerate(words, 1) if isinstance(word, ir.Constant) and word.value in _ENDS_OPTIONS)
    end = next(ends, len(words))
    return [*words[:end], *(building.call(w.span, building.builtin(w.span, "<operand>"), w) for w in words[end:])]


def _searcher(expr: ir.Expr) -> str:
    match expr:
        case ir.Call(callee=ir.Attribute(base=ir.Import(module="strings" | "bytes" | "slices"), name=name)):
            return name
    return ""


def _renamed(call: ir.Expr, name: str) -> ir.Call:
    assert isinstance(call, ir.Call) and isinstance(call.callee, ir.Attribute)
    return ir.Call(call.span, ir.Attribute(call.span, call.callee.base, name), call.arguments)


def _measured(expr: ir.Expr) -> ir.Expr | None:
    match expr:
        case ir.Call(callee=ir.Local(name="len"), arguments=(argument,)):
            return argument.value
    return None


def _tested_start(part: ir.Expr, wanted: ir.Scalar) -> tuple[ir.Expr, str] | None:
    """As in `s[0] == '-'` and `s[:2] == ".."`. A test for a second slash goes with one for the first."""
    if not (isinstance(wanted, str) and wanted and set(wanted) <= set("/\\-.")):
        return None
    match part:
        case ir.Item(base=whole, key=ir.Constant(value=0)) if len(wanted) == 1:
            return whole, wanted
        case ir.Item(base=whole, key=ir.Constant(value=1)) if wanted in ("/", "\\"):
            return whole, f"/{wanted}"
        case ir.Operation(op=Op.SLICE, operands=(whole, ir.Constant(value=0 | None), _, _)):
            return whole, wanted
    return None
