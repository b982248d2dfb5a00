"""Takes apart an expression that builds text, and writes one."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from string import Formatter

Piece = str | ast.expr
"""Fixed text, or a hole that a value fills."""
_PRINTF = re.compile(r"%(?:\((\w+)\))?([^a-zA-Z%]*[a-zA-Z%])")


class Unclear(Exception):
    """A rewrite might change what the code means."""


def pieces_of(node: ast.expr) -> list[Piece]:
    return merged(list(_pieces(node)))


def merged(pieces: Sequence[Piece]) -> list[Piece]:
    found: list[Piece] = []
    for is_text, group in groupby((each for each in pieces if each != ""), lambda each: isinstance(each, str)):
        run = list(group)
        found += ["".join(map(str, run))] if is_text else run
    return found


def _pieces(node: ast.expr) -> Iterator[Piece]:
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.JoinedStr(values=values):
            for value in values:
                yield from _pieces(value)
        case ast.FormattedValue(value=value, conversion=-1 | 115, format_spec=None):
            yield value
        case ast.FormattedValue():
            raise Unclear
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            yield from (*_pieces(left), *_pieces(right))
        case ast.BinOp(left=ast.Constant(value=str(text)), op=ast.Mod(), right=right):
            yield from _printf(text, right)
        case ast.Call(func=ast.Attribute(value=ast.Constant(value=str(text)), attr="format")):
            yield from _formatted(text, node)
        case ast.Call(func=ast.Name(id="str"), args=[value], keywords=[]):
            yield value
        case _:
            yield node


def _printf(text: str, right: ast.expr) -> Iterator[Piece]:
    values = list(right.elts) if isinstance(right, ast.Tuple) else [right]
    keys = [key.value if isinstance(key, ast.Constant) else None for key in getattr(right, "keys", ())]
    parts = _PRINTF.split(text)
    for before, name, form in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        yield before
        if form == "%":
            yield "%"
        elif form not in "sdi" or (name not in keys if name else not values):
            raise Unclear
        else:
            value = right.values[keys.index(name)] if isinstance(right, ast.Dict) else values.pop(0)
            yield value if form == "s" else ast.Call(ast.Name("int"), [value], [])
    yield parts[-1]


def _formatted(text: str, call: ast.Call) -> Iterator[Piece]:
    given = {str(index): value for index, value in enumerate(call.args)} | {k.arg: k.value for k in call.keywords}
    automatic = iter(range(len(call.args) + 1))
    for before, name, form, conversion in Formatter().parse(text):
        yield before
        if name is not None:
            value = given.get(name or str(next(automatic, "")))
            if value is None or form or conversion or isinstance(value, ast.Starred):
                raise Unclear
            yield value


def written(pieces: Sequence[Piece]) -> str:
    """An expression that gives the text."""
    pieces = merged(pieces)
    holes = [ast.unparse(each) for each in pieces if not isinstance(each, str)]
    if any(re.search(r"""[\\"#{}\n]|lambda|:=""", hole) for hole in holes):  # not in an f-string before Python 3.12
        return " + ".join(_literal(each) if isinstance(each, str) else f"str({ast.unparse(each)})" for each in pieces)
    if not holes:
        return _literal("".join(map(str, pieces)))
    braced = (
        each.replace("{", "{{").replace("}", "}}") if isinstance(each, str) else f"{{{ast.unparse(each)}}}"
        for each in pieces
    )
    return "f" + _literal("".join(braced))


def as_value(pieces: Sequence[Piece]) -> str:
    """A hole that stands alone keeps its own type."""
    return ast.unparse(pieces[0]) if len(pieces) == 1 and not isinstance(pieces[0], str) else written(pieces)


def as_text(pieces: Sequence[Piece], parents: Mapping[ast.AST, ast.AST]) -> str:
    """A hole that stands alone may be a number, unless it was added to text."""
    if (
        len(pieces) == 1
        and isinstance(pieces[0], ast.expr)
        and isinstance(getattr(parents.get(pieces[0]), "op", None), ast.Add)
    ):
        return as_value(pieces)
    return f"str({as_value(pieces)})" if len(pieces) == 1 and not isinstance(pieces[0], str) else written(pieces)


def is_constant(node: ast.expr) -> bool:
    name = node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
    return isinstance(node, ast.Constant) or name.isupper()


def _literal(text: str) -> str:
    body = "".join(c if c == "\n" or (c.isprintable() and c != "\\") else ascii(c)[1:-1] for c in text)
    if "\n" in body.strip():
        return '"""' + re.sub(r'"(?="|\Z)', r'\\"', body) + '"""'
    body = body.replace("\n", "\\n")
    if '"' in body and "'" not in body:
        return f"'{body}'"
    return '"' + body.replace('"', '\\"') + '"'
