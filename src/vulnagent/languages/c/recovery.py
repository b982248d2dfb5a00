"""Splits a file into its declarations, so that one which cannot be parsed never costs another."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tree_sitter import Node

from vulnagent.languages.c.parsing import LITERAL, closing_bracket, parse
from vulnagent.languages.c.syntax import child_of_type, errors, field, function_declarator, parts, text

ANONYMOUS = "(anonymous)"
_MAX_REPAIRS = 12
_IMPLICIT_INT = b"int "

_PUNCTUATION = re.compile(LITERAL + rb"|[{};]")
_OPENER = re.compile(rb'(?:\b(inline\s+)?namespace\b\s*([\w:]*)(?:\s+\w+(?:\([^()]*\))?)?|\bextern\s*"C(?:\+\+)?")\s*$')
_ENDS_HEADING = re.compile(rb"(?:\)(?:\s*+(?:\w++|&|->[^{};]*+))*+|[;}])\s*+$")
_STARTS_TYPE = re.compile(rb"\s*+(?:typedef\s+)?(?:struct|union|class|enum)\b[^()]*+(?:\([^()]*\)\s*\w[^()]*+)?$")
_OLD_STYLE = re.compile(rb"[^(){};=]*\w\s*\(\s*(\w+(?:\s*,\s*\w+)*)\s*\)\s*(?=\w)(?=(?:[^{};=]+;){1,30}\s*\{)")
_CONTINUES = re.compile(rb"\s*(?:[,{]|catch\b)")
_WORD = re.compile(rb"\b([A-Za-z_]\w*)\b(\s*\()?")
_MACRO_LIKE = re.compile(rb"[A-Z][A-Z0-9_]{2,}|__\w+|_[A-Z]\w+_")
_KEYWORDS = frozenset(
    re.findall(rb"\w+", b"void char short int long float double signed unsigned const static extern struct union")
    + re.findall(rb"\w+", b"enum class typedef template typename public private protected virtual operator bool")
)


class Piece(NamedTuple):
    """A declaration at the top of a file or a namespace."""

    namespaces: tuple[str, ...]
    node: Node
    shift: int
    """What to add to the node's offsets."""


def declarations(data: bytes, cplusplus: bool) -> tuple[list[Piece], int | None]:
    """With the offset of the first thing that could not be read."""
    root = parse(data, cplusplus)
    if not root.has_error and not any(_is_stray(node) for node in root.children):
        return list(_flattened(root, (), 0)), None
    pieces: list[Piece] = []
    first_error = None
    for namespaces, start, end in _chunks(data):
        root, shift = _best_reading(data[start:end], cplusplus)
        pieces += _flattened(root, namespaces, start + shift)
        if first_error is None and (error := next(errors(root), None)):
            first_error = max(start, start + shift + error.start_byte)
        elif first_error is None and start + shift + root.end_byte > end:  # braces had to be closed
            first_error = end - 1
    return pieces, first_error


def _is_stray(node: Node) -> bool:
    return node.type == "compound_statement" or (
        node.type == "function_definition" and not function_declarator(node.child_by_field_name("declarator"))
    )


def _flattened(parent: Node, namespaces: tuple[str, ...], shift: int) -> Iterator[Piece]:
    for node in parent.named_children:
        if node.type == "namespace_definition":
            name = text(node.child_by_field_name("name"))
            inner = namespaces + _namespaces(name, bool(child_of_type(node, "inline")))
            yield from _flattened(field(node, "body"), inner, shift)
        elif node.type in ("linkage_specification", "declaration_list", "ERROR"):
            yield from _flattened(node, namespaces, shift)
        else:
            yield Piece(namespaces, node, shift)


def _namespaces(name: str, inline: bool) -> tuple[str, ...]:
    return () if inline else tuple(part.strip() for part in (name or ANONYMOUS).split("::"))


def _chunks(data: bytes) -> Iterator[tuple[tuple[str, ...], int, int]]:
    """Each ends at a semicolon outside all braces, or with a function's body."""
    tokens = [token for token in _PUNCTUATION.finditer(data) if token[0] in b"{};"]
    # Where braces do not balance, one in the first column is taken to end a function.
    by_column = sum(token[0] == b"{" for token in tokens) > sum(token[0] == b"}" for token in tokens)
    opened: list[tuple[str, ...]] = [()]
    start = depth = 0
    is_body = False
    for token in tokens:
        mark, end = token[0], token.end()
        if mark == b"{":
            heading = data[max(start, end - 2000) : end - 1] if not depth else b""
            if opener := _OPENER.search(heading):
                name = opener[2]
                opened.append(opened[-1] + (() if name is None else _namespaces(name.decode(), bool(opener[1]))))
                start = end
                continue
            if not depth:
                is_body = bool(_ENDS_HEADING.search(heading[-200:])) and not _STARTS_TYPE.match(heading)
            depth += 1
        elif mark == b"}" and not depth:
            opened, start = opened[:-1] or [()], end
        elif mark == b"}":
            depth = 0 if by_column and data[end - 2 : end - 1] == b"\n" else depth - 1
            if not depth and is_body and not _CONTINUES.match(data, end):
                yield opened[-1], start, end
                start = end
        elif not depth and not _is_old_style(data, start):
            yield opened[-1], start, end
            start = end
    if data[start:].strip():
        yield opened[-1], start, len(data)


def _is_old_style(data: bytes, start: int) -> bool:
    heading = _OLD_STYLE.match(data, start)
    if heading is None or heading[1] == b"void":
        return False
    declared = re.findall(rb"\w+", data[heading.end() : data.find(b"{", heading.end())])
    return any(name.strip() in declared for name in heading[1].split(b","))


def _best_reading(chunk: bytes, cplusplus: bool) -> tuple[Node, int]:
    """Macros that nothing defines cause most errors, so it tries leaving out one word after another."""
    best = parse(chunk, cplusplus)
    damage = _damage(best)
    if damage == (False, 0):
        return best, 0
    code = re.sub(LITERAL, b"", chunk)
    chunk += b"}" * (code.count(b"{") - code.count(b"}"))
    best = parse(chunk, cplusplus)
    damage, shift = _damage(best), 0
    for _ in range(_MAX_REPAIRS):
        for attempt, moved in _repairs(chunk, best, shift) if damage != (False, 0) else ():
            root = parse(_IMPLICIT_INT * bool(moved) + attempt, cplusplus)
            if (left := _damage(root)) < damage:
                chunk, best, damage, shift = attempt, root, left, moved
                break
        else:
            break
    return best, shift


def _damage(root: Node) -> tuple[bool, int]:
    """Whether a definition is lost, and how much else."""
    lost = root.is_error or any(
        _is_stray(node) or (node.is_error and child_of_type(node, "{")) for node in root.children
    )
    return lost, sum(error.end_byte - error.start_byte + 8 for error in errors(root)) + 4 * (len(parts(root)) > 1)


def _repairs(chunk: bytes, root: Node, shift: int) -> Iterator[tuple[bytes, int]]:
    brace = chunk.find(b"{")
    heading_end = brace if brace >= 0 else len(chunk)
    spots = [error.start_byte + shift for error in islice(errors(root), 4)]
    words: list[re.Match[bytes]] = []
    if _damage(root)[0] or not spots or spots[0] <= heading_end:
        if not shift and brace >= 0 and re.match(rb"\s*\w+\s*\(", chunk):
            yield chunk, -len(_IMPLICIT_INT)
        words = sorted(_WORD.finditer(chunk, 0, heading_end), key=lambda word: not _MACRO_LIKE.fullmatch(word[1]))
    for spot in (spot for spot in spots if spot > heading_end):
        start = max(chunk.rfind(mark, 0, spot) for mark in (b";", b"{", b"}")) + 1
        end = chunk.find(b"\n", spot)
        near = _WORD.finditer(chunk, start, end if end >= 0 else len(chunk))
        words += [word for word in near if _MACRO_LIKE.fullmatch(word[1])]
    for word in [word for word in words if word[1] not in _KEYWORDS][:_MAX_REPAIRS]:
        if word[2] and not _MACRO_LIKE.fullmatch(word[1]):
            continue
        start, end = word.start(), closing_bracket(chunk, word.end() - 1) if word[2] else word.end()
        yield chunk[:start] + b" " * (end - start) + chunk[end:], shift
