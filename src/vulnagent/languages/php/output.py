"""What a page prints, and where in its markup."""

from __future__ import annotations

import re

from tree_sitter import Node, Query, QueryCursor

from vulnagent.analysis import ir
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common.syntax import parts, text
from vulnagent.languages.php.frameworks import Frameworks
from vulnagent.languages.php.parsing import LANGUAGE
from vulnagent.languages.php.rewriting import Rewrite
from vulnagent.languages.templates.markup import Position

_MARKUP = Query(LANGUAGE, "(text) @text")
_SHORT_ECHO = re.compile(rb"<\?=\s*")


class Output(Frameworks):
    """The markup is followed in the order of the file, whichever branches it lies in."""

    def __init__(self, source: SourceFile, root: Node, rewrite: Rewrite | None = None) -> None:
        super().__init__(source, rewrite)
        code = bytes(rewrite.code) if rewrite else source.data
        self.short_echoes = {tag.end() for tag in _SHORT_ECHO.finditer(code)}
        """Where a statement that follows `<?=` starts."""
        self.position = Position()
        found = QueryCursor(_MARKUP).captures(root).get("text", []) if b"?>" in code or code[:2] != b"<?" else []
        self._unread = sorted(found, key=lambda node: -node.start_byte)

    def read_markup_before(self, node: Node) -> None:
        while self._unread and self._unread[-1].start_byte < node.start_byte:
            self.position = self.position.after(text(self._unread.pop()))

    def echo(self, node: Node, pieces: list[ir.Expr]) -> ir.Expr:
        """What is printed gets a text before it that leaves a browser where the page so far does."""
        self.read_markup_before(node)
        span, opening = self.span(node), self.position.opening
        for piece in pieces:
            self.position = self.position.after(str(piece.value) if isinstance(piece, ir.Constant) else "value")
        if all(isinstance(piece, ir.Constant) for piece in pieces):
            return ir.Constant(span, 1)
        if len(pieces) == 1 and not opening and self.module.source.text(pieces[0].span).startswith("json_encode("):
            return self.construct(span, "<echo json>", *pieces)
        return self.construct(span, "<echo>", ir.Operation(span, ir.Op.CONCAT, (*_text(span, opening), *pieces)))

    def _on_echo_statement(self, node: Node) -> None:
        pending, pieces = parts(node)[::-1], list[ir.Expr]()
        while pending:
            if (each := pending.pop()).type == "sequence_expression":
                pending += parts(each)[::-1]
            else:
                pieces += self.pieces(each)
        self.emit(self.echo(node, pieces))

    def _print_intrinsic(self, node: Node) -> ir.Expr:
        return self.echo(node, list(self.pieces(parts(node)[0])))


def _text(span: Span, written: str) -> list[ir.Expr]:
    return [ir.Constant(span, written)] if written else []
