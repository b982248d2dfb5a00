"""Lowers a template file to one function of the variables that it is rendered with."""

from __future__ import annotations

from vulnagent.analysis import ir
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.suppressions import read_suppression
from vulnagent.languages.templates.scope import ESCAPES, VARIABLES, Scope
from vulnagent.languages.templates.tags import Tags
from vulnagent.languages.templates.tokens import Form, Token, tokenize


def lower(source: SourceFile) -> ir.Module:
    """Accepts any text: what is not template syntax is part of the page."""
    module = ir.Module(source, "template")
    parameters = (ir.Parameter((0, 0), VARIABLES), ir.Parameter((0, 0), ESCAPES))
    body = ir.Function("<template>", ir.Kind.TEMPLATE, (0, len(source.data)), module, parameters=parameters)
    module.functions.append(body)
    scope, tokens = Scope(body), list(tokenize(source))
    tags = Tags(scope, iter(tokens))
    tags.body()
    scope.finish()
    if tags.too_deep:
        line = source.line_of(tags.too_deep.span[0])
        module.warnings.append(f"{source.path}:{line}: tags are nested too deeply; the innermost were not read")
    _read_suppressions(module, [token for token in tokens if token.form is Form.COMMENT], tags.outputs)
    return module


def _read_suppressions(module: ir.Module, comments: list[Token], outputs: list[Span]) -> None:
    """A comment covers the outputs on its line, or on the next if it stands alone."""
    source = module.source
    on_line: dict[int, Span] = {}
    for start, end in outputs:
        for line in (source.line_of(start), source.line_of(end - 1)):
            on_line[line] = (on_line.get(line, (start, end))[0], end)
    for comment in comments:
        start, end = comment.span
        line = source.line_of(end - 1)
        if line not in on_line and _starts_its_line(source.data, start):
            line += 1
        read_suppression(source.text(comment.content), on_line.get(line, comment.span), module, start)


def _starts_its_line(data: bytes, offset: int) -> bool:
    while data.endswith((b" ", b"\t"), 0, offset):
        offset -= 1
    return offset == 0 or data.endswith(b"\n", 0, offset)
