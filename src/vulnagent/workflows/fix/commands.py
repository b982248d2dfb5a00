"""Takes the shell out of a command or, where it needs one, quotes the values in it."""

from __future__ import annotations

import ast
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from vulnagent.analysis.claim import Claim
from vulnagent.workflows.fix.patch import Proposal
from vulnagent.workflows.fix.pieces import Piece, Unclear, as_text, is_constant, pieces_of, written
from vulnagent.workflows.fix.source import Edit, Source

_HOLE = "\0"
_SHELL_SYNTAX = re.compile(r"[|&;<>()$`*?~\[\]{}#\\\n]|^\s*(\S*=|\0|(cd|export|source|exec|eval|ulimit|set|type|\.)\s)")
_ENDS_OPTIONS = frozenset(
    "cat ls rm cp mv du df head tail wc grep stat file touch mkdir ping ping6 host traceroute whois id gzip gunzip "  # noqa: SIM905
    "sort md5sum sha1sum sha256sum chmod chown".split()
)
"""Programs that are known to take `--`."""


def separate(claim: Claim, source: Source) -> Iterator[Proposal]:
    call = source.call_at(claim.site.span)
    if not (call and call.args):
        return
    command = call.args[0]
    if isinstance(command, ast.Name):
        statements = source.assignments(command) or []
        if len(statements) != 1:
            return
        is_shared = len(source.uses(command.id, command)) > 2
        command = statements[0].value
    else:
        is_shared = False
    with suppress(Unclear):
        pieces = pieces_of(command)
        if not isinstance(pieces[0] if pieces else None, str):
            return  # input picks the program
        with suppress(Unclear):
            if not is_shared:
                edits = _without_shell(source, call)
                for words in _argument_lists(pieces, source):
                    yield source.proposal("an argument list", [*edits, (source.span(command), f"[{', '.join(words)}]")])
        quote, edits = source.need("shlex", "quote")
        yield source.proposal(
            "shell quoting", [*edits, (source.span(command), written(_quoted(pieces, quote, source)))]
        )


def _without_shell(source: Source, call: ast.Call) -> list[Edit]:
    name = source.dotted(call.func)
    if name == "os.system" and isinstance(source.parents[call], ast.Expr):
        run, edits = source.need("subprocess", "run")
        return [*edits, (source.span(call.func), run)]
    arguments: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
    for before, argument in pairwise(arguments):
        if name.startswith("subprocess.") and isinstance(argument, ast.keyword) and argument.arg == "shell":
            start, end = source.span(before)[1], source.span(argument)[1]
            return [((source.module.source.data.index(b",", start), end), "")]
    raise Unclear


def _argument_lists(pieces: list[Piece], source: Source) -> Iterator[list[str]]:
    text = "".join(each if isinstance(each, str) else _HOLE for each in pieces)
    holes = (each for each in pieces if not isinstance(each, str))
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise Unclear from error
    if _SHELL_SYNTAX.search(text) or _HOLE in words[0]:
        raise Unclear
    parts = ([next(holes) if part == _HOLE else part for part in re.split("(\0)", word) if part] for word in words)
    spelled = [as_text(part, source.parents) for part in parts]
    first = next((index for index, word in enumerate(words) if word.startswith(_HOLE)), 0)
    if first and words[0] in _ENDS_OPTIONS and not any(word.startswith("-") for word in words[first:]):
        takes_it = re.fullmatch(r"-[a-zA-Z]", words[first - 1]) and words[0] not in (
            "ls",
            "rm",
            "wc",
            "du",
            "df",
            "cat",
        )
        if not takes_it and "--" not in words:
            yield [*spelled[:first], '"--"', *spelled[first:]]
    yield spelled


def _quoted(pieces: list[Piece], quote: str, source: Source) -> list[Piece]:
    """Quotes that are open are closed before the value, and opened again after it."""
    result: list[Piece] = []
    inside = ""
    for piece in pieces:
        if isinstance(piece, str):
            for token in re.findall(r"(?s)\\.|.", piece):
                inside = "" if token == inside else token if token in "'\"" and not inside else inside
            is_empty = bool(result) and result[-1] == piece[0] and piece[0] in "'\""
            result[-1:] = [piece[1:]] if is_empty else [*result[-1:], piece]
        elif is_constant(piece) or ast.unparse(piece).startswith(quote):
            result.append(piece)
        else:
            if inside and isinstance(result[-1], str) and result[-1].endswith(inside):
                result[-1] = result[-1][:-1]
            else:
                result.append(inside)
            value = ast.Name(as_text([piece], source.parents))
            result += (ast.Call(ast.Name(quote), [value], []), inside)
    return result
