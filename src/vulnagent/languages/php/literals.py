"""Numbers, texts and arrays."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import dirname

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.common import building, syntax
from vulnagent.languages.common.syntax import parts, text
from vulnagent.languages.php.parsing import NAMES, entries, plain_text, unwrapped
from vulnagent.languages.php.variables import Variables

_IN_SINGLE_QUOTES = re.compile(r"\\([\\'])")
_IN_DOUBLE_QUOTES = re.compile(r'\\(?:[nrtvf\\$"`]|[0-7]{1,3}|x[0-9a-fA-F]{2}|u\{[0-9a-fA-F]{1,5}\})')
_ROW_COUNT = re.compile(r"\b(LIMIT|OFFSET) +$")
_DECIMAL = re.compile(r"0|[1-9][0-9]{0,17}")


class Literals(Variables):
    def pieces(self, node: Node) -> Iterator[ir.Expr]:
        """The operands of a chain of `.`, with those of the texts in it. A long chain needs no deep recursion."""
        pending = [node]
        while pending:
            each = unwrapped(pending.pop())
            if each.type == "binary_expression" and syntax.field(each, "operator").type == ".":
                pending += (syntax.field(each, "right"), syntax.field(each, "left"))
            elif isinstance(piece := self.expression(each), ir.Operation) and piece.op is ir.Op.CONCAT:
                yield from piece.operands
            elif isinstance(piece, ir.Constant) and piece.value is None:
                yield ir.Constant(piece.span, "")
            else:
                yield piece

    def joined(self, span: Span, pieces: list[ir.Expr]) -> ir.Expr:
        for index, before in enumerate(pieces[:-1]):
            if isinstance(before, ir.Constant) and _ROW_COUNT.search(str(before.value)[-20:]):
                after = pieces[index + 1]
                if getattr(getattr(after, "callee", None), "name", "") != "<row count>":
                    pieces[index + 1] = self.construct(after.span, "<row count>", after)
        return building.concatenation(span, pieces)

    def key(self, node: Node) -> ir.Expr:
        """As an index, `"0"` is the number."""
        known = plain_text(node)
        is_index = node.parent is not None and node.parent.type != "argument"
        if known and is_index and _DECIMAL.fullmatch(known):
            return ir.Constant(self.span(node), int(known))
        return super().key(node)

    def callable_in(self, node: Node, for_sure: bool = True) -> ir.Expr | None:
        """The function that a text or a pair names. Unless it is one for sure, the pair must start with a class."""
        span = self.span(node)
        if for_sure and (name := plain_text(node)) and re.fullmatch(r"[\w\\]+(::\w+)?", name):
            owner, _, method = name.partition("::")
            if not method:
                return self.function_named(span, f"\\{owner}")
            return self.attribute(span, self.class_named(span, owner if owner == "self" else f"\\{owner}"), method)
        pair = [value for key, value in entries(node) if key is None]
        if len(pair) != 2 or len(parts(node)) != 2 or not (method := plain_text(pair[1]) or "").isidentifier():
            return None
        written = text(unwrapped(pair[0]))
        if not (for_sure or written in ("$this", "__CLASS__") or written.endswith("::class")):
            return None
        if written in ("__CLASS__", "get_called_class()", "get_class()") or plain_text(pair[0]):
            named = plain_text(pair[0])
            return self.attribute(span, self.class_named(span, f"\\{named}" if named else "self"), method)
        return self.attribute(span, self.expression(pair[0]), method)

    def _integer(self, node: Node) -> ir.Expr:
        value = syntax.number(text(node))
        return building.unknown(self.span(node)) if value is None else ir.Constant(self.span(node), value)

    _float = _integer

    def _boolean(self, node: Node) -> ir.Expr:
        return ir.Constant(self.span(node), text(node).lower() == "true")

    def _null(self, node: Node) -> ir.Expr:
        return ir.Constant(self.span(node), None)

    def _name(self, node: Node) -> ir.Expr:
        span, word, path = self.span(node), text(node), f"/{self.module.path}"
        if word.lower() in ("exit", "die"):
            return self.construct(span, "exit")
        # A path of the tree counts from its root.
        magic = {"__FILE__": path, "__DIR__": dirname(path), "__NAMESPACE__": self.namespace}
        return ir.Constant(span, magic[word.upper()]) if word.upper() in magic else self.constant_named(span, word)

    _qualified_name = _relative_name = _name

    def _string(self, node: Node) -> ir.Expr:
        return ir.Constant(self.span(node), _IN_SINGLE_QUOTES.sub(r"\1", text(node).lstrip("bB")[1:-1]))

    def _nowdoc(self, node: Node) -> ir.Expr:
        value = node.child_by_field_name("value")
        return ir.Constant(self.span(node), text(value).lstrip("\n") if value else "")

    def _encapsed_string(self, node: Node) -> ir.Expr:
        return self.joined(self.span(node), list(self._interpolated(node)))

    def _heredoc(self, node: Node) -> ir.Expr:
        value = node.child_by_field_name("value")
        return self.joined(self.span(node), list(self._interpolated(value)) if value else [])

    def _shell_command_expression(self, node: Node) -> ir.Expr:
        return self.construct(self.span(node), "shell_exec", self._encapsed_string(node))

    def _interpolated(self, node: Node) -> Iterator[ir.Expr]:
        written, end = "", node.start_byte
        for each in node.children:
            written += "\n" * (each.start_byte > end > node.start_byte)  # a heredoc's line ends are in no node
            end = each.end_byte
            if each.type in ("string_content", "escape_sequence"):
                written += text(each)
            elif each.is_named:
                if written:
                    yield ir.Constant(self.span(node), _unescaped(written))
                written, key = "", parts(each)[-1] if each.type == "subscript_expression" else None
                is_bare_key = key is not None and key.type in NAMES and (each.next_sibling or each).type != "}"
                if key and is_bare_key:
                    yield self.item(self.span(each), parts(each)[0], ir.Constant(self.span(key), text(key)))
                else:
                    yield self.expression(each)
        if written:
            yield ir.Constant(self.span(node), _unescaped(written))

    def item(self, span: Span, base: Node, key: ir.Expr) -> ir.Expr:
        if text(base) == "$GLOBALS" and isinstance(key, ir.Constant):
            return self.global_variable(span, f"${key.value}")
        return ir.Item(span, self.expression(base), key)

    def _subscript_expression(self, node: Node) -> ir.Expr:
        base, *key = parts(node)
        return self.item(self.span(node), base, self.key(key[0]) if key else building.unknown(self.span(node)))

    def _array_creation_expression(self, node: Node) -> ir.Expr:
        """An array is a list and a map at once, so there is one kind of collection."""
        if method := self.callable_in(node, for_sure=False):
            return method
        elements = []
        for key, value in entries(node):
            if value.type == "variadic_unpacking":
                elements.append(ir.Element(self.expression(parts(value)[0]), spread="*"))
            else:
                named = self.callable_in(value) if (plain_text(key) or "").endswith("callback") else None
                elements.append(ir.Element(named or self.expression(value), self.key(key) if key else None))
        return ir.Collection(self.span(node), "list", tuple(elements))


def _unescaped(written: str) -> str:
    return _IN_DOUBLE_QUOTES.sub(lambda escape: syntax.unescape(escape[0]), written)
