"""Rewrites a Blade template as PHP. A directive that prints no variable is passed over."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.core.source import Span
from vulnagent.languages.php.rewriting import Rewrite

_OPENING = re.compile(rb"@\{\{|\{\{--|\{!!|\{\{\{?|<\?(?:php|=)|<x-|(?<![\w@])@(\w+)([ \t]*\()?")
_CLOSERS = {
    b"@{{": b"}}", b"{{--": b"--}}", b"{!!": b"!!}", b"{{{": b"}}}", b"{{": b"}}", b"<?php": b"?>", b"<?=": b"?>",
    b"@php": b"@endphp", b"@verbatim": b"@endverbatim",
}  # fmt: skip
_IN_ARGUMENTS = re.compile(rb"""(?s)[()]|"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'""")
_AROUND = {
    b"{!!": (b"echo ", b";"), b"{{{": (b"echo e(", b");"), b"{{": (b"echo e(", b");"), b"@php": (b"", b";"),
}  # fmt: skip
_HEADINGS = {
    b"if": b"if", b"unless": b"if (!", b"isset": b"if (isset", b"empty": b"if (empty", b"foreach": b"foreach",
    b"forelse": b"foreach", b"for": b"for", b"while": b"while",
}  # fmt: skip
_ALWAYS_SHOWN = {b"section", b"push", b"prepend", b"component", b"slot", b"fragment", b"switch", b"php", b"lang"}
_RENDERING = {b"include", b"includeIf", b"extends", b"component"}
_COMPONENT = re.compile(rb"""([\w.-]++)((?:"[^"]*+"|[^"<>])*+)>""")
_BOUND = re.compile(rb'\s:(\w+)="([^"]+)"')
_ENDED = re.compile(rb"@end(\w+)")


def rewrite(data: bytes) -> Rewrite:
    code, at = Rewrite(data), 0
    blocks = {*_ENDED.findall(data), b"hasSection", b"sectionMissing", *_HEADINGS} - _ALWAYS_SHOWN
    open_blocks: list[bytes] = []
    while opening := _OPENING.search(data, at):
        start, at = opening.span()
        if closer := _CLOSERS.get(opening[0]):
            if (end := data.find(closer, at)) < 0:
                code.keep_up_to(len(data))
                if not open_blocks:
                    return code
                break
            inside, at = (at, end), end + len(closer)
            if around := _AROUND.get(opening[0]):
                code.replace((start, at), around[0], inside, around[1])
            elif not opening[0].startswith(b"<?"):
                code.replace((start, at))
            continue
        if opening[0] == b"<x-":
            if (component := _COMPONENT.match(data, at)) and (bound := list(_BOUND.finditer(data, *component.span(2)))):
                at = component.end()
                code.replace((start, at), b"__blade('components.%b', [" % component[1], *_variables(bound), b"]);")
            continue
        arguments = None
        if opening[2]:
            if (end := _end_of_arguments(data, at)) < 0:
                break
            arguments, at = (at - 1, end), end
        if pieces := _directive(opening[1], arguments, blocks, open_blocks):
            code.replace((start, at), *pieces)
        elif opening[1] not in _ALWAYS_SHOWN:
            at = opening.end()  # it may be a rule of a style sheet, with outputs in it
    code.replace((len(data), len(data)), b"}" * len(open_blocks) + b";")
    return code


def _variables(attributes: list[re.Match[bytes]]) -> Iterator[bytes | Span]:
    for attribute in attributes:
        yield from (b"'%b' => " % attribute[1], attribute.span(2), b", ")


def _end_of_arguments(data: bytes, start: int) -> int:
    depth = 1
    for token in _IN_ARGUMENTS.finditer(data, start):
        depth += (token[0] == b"(") - (token[0] == b")")
        if not depth:
            return token.end()
    return -1


def _directive(name: bytes, arguments: Span | None, blocks: set[bytes], open_blocks: list[bytes]) -> list[bytes | Span]:
    """A block that we know nothing of, such as `@can`, is shown on some condition."""
    in_condition = bool(open_blocks) and _HEADINGS.get(open_blocks[-1], b"if").startswith(b"if")
    if name == b"empty" and not arguments:
        return [b"} if ($shown) {"] if open_blocks else []
    if name.startswith(b"else") and in_condition:
        return [b"} elseif ", arguments, b" {"] if name == b"elseif" and arguments else [b"} elseif ($shown) {"]
    if name.startswith(b"end") and name[3:] in blocks and open_blocks:
        open_blocks.pop()
        return [b"}"]
    if name in blocks:
        open_blocks.append(name)
        heading = _HEADINGS.get(name)
        return [heading, arguments, b")" * heading.count(b"("), b" {"] if heading and arguments else [b"if ($shown) {"]
    if arguments and name in _RENDERING:
        return [b"__blade", arguments, b";"]
    return [arguments, b";"] if arguments and name == b"php" else []
