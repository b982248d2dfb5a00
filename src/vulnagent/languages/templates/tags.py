"""Lowers a template's outputs and tags. A tag that is unknown or out of place is passed over."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.templates import filters
from vulnagent.languages.templates.expressions import Expressions
from vulnagent.languages.templates.markup import Position
from vulnagent.languages.templates.scope import ESCAPES, Scope, call_builtin
from vulnagent.languages.templates.tokens import Form, Token
from vulnagent.languages.templates.words import UnreadableError, Words

_MAX_NESTING = 60


class Tags:
    """Each `_on_NAME` lowers the tag of that name, with its body if it has one."""

    def __init__(self, scope: Scope, tokens: Iterator[Token]) -> None:
        self.outputs: list[Span] = []
        self.too_deep: Token | None = None
        self._scope, self._tokens = scope, tokens
        self._source = scope.function.module.source
        self._position = Position()
        self._escapes: bool | None = None
        """None leaves it to whoever renders the template."""
        self._block_filters: list[str] = []
        self._nesting = 0

    def body(self, *enders: str) -> Token | None:
        """Lowers up to one of the named tags, and gives that tag. None means that the file ended first."""
        self._nesting += 1
        for token in self._tokens:
            if token.form is Form.TEXT:
                self._position = self._position.after(self._source.text(token.span))
            elif token.form is Form.OUTPUT:
                self._on_print(token, self._words(token))
            elif token.name in enders:
                self._nesting -= 1
                return token
            elif self._nesting > _MAX_NESTING:
                self.too_deep = self.too_deep or token
            elif token.form is Form.TAG:
                handle: Callable[[Token, Words], None] = getattr(self, f"_on_{token.name}", self._unknown)
                with suppress(UnreadableError):
                    handle(token, self._words(token))
        return None

    def _rest_of(self, tag: Token, *clauses: str) -> Token | None:
        """Lowers the tag's body, and gives the clause that follows it, if one does."""
        last = self.body(*clauses, "end", f"end{tag.name}")
        return last if last and last.name in clauses else None

    def _words(self, token: Token) -> Words:
        return Words(self._source, token.content)

    def _read(self, words: Words) -> ir.Expr:
        return Expressions(words, self._scope).read()

    def _escaping(self, span: Span) -> ir.Expr:
        return ir.Local(span, ESCAPES) if self._escapes is None else ir.Constant(span, self._escapes)

    def _write(self, span: Span, value: ir.Expr, escapes: ir.Expr) -> None:
        written = filters.output(span, value, self._position.place, escapes, self._scope)
        for name in self._block_filters:
            written.arguments = (ir.Argument(filters.apply_filter(span, name, [*written.arguments])),)
        self._scope.graph.emit(written)
        self.outputs.append(span)
        self._position = self._position.after("value")

    def _assign(self, targets: list[ir.Local], value: ir.Expr) -> None:
        """Several targets unpack the value."""
        span, scope = value.span, self._scope
        if len(targets) > 1:
            whole = scope.declare("%unpacked", span)
            scope.graph.emit(ir.Assign(span, whole, value))
            for index, target in enumerate(targets):
                self._assign([target], ir.Item(span, whole, ir.Constant(span, index)))
        elif targets:
            record = scope.marked_safe.add if filters.is_marked_safe(value, scope) else scope.marked_safe.discard
            record(targets[0].name)
            scope.graph.emit(ir.Assign(span, targets[0], value))

    def _keywords(self, words: Words) -> dict[str, ir.Expr]:
        """Reads `a=x b=y`, with or without commas."""
        values = {}
        while words.accept(name := words.peek().text, "="):
            values[name] = self._read(words)
            words.accept(",")
        return values

    def _unknown(self, tag: Token, words: Words) -> None:
        """Django's `{% url ... as name %}` and its kin give the name a new value."""
        match words.all:
            case [*_, keyword, name] if keyword.text == "as":
                self._assign([self._scope.assignable(name.text, name.span)], ir.Operation(tag.span, Op.UNKNOWN))

    def _on_print(self, tag: Token, words: Words) -> None:
        self._write(tag.span, self._read(words), self._escaping(tag.span))

    def _on_raw(self, tag: Token, words: Words) -> None:
        self._write(tag.span, self._read(words), ir.Constant(tag.span, False))

    def _on_do(self, tag: Token, words: Words) -> None:
        self._scope.graph.emit(self._read(words))

    def _on_if(self, tag: Token, words: Words) -> None:
        graph, position = self._scope.graph, self._position
        after = graph.label()
        clause: Token | None = tag
        while clause:
            known = clause.name in ("if", "elif")
            test = self._read(self._words(clause)) if known else ir.Operation(clause.span, Op.UNKNOWN)
            then, otherwise = graph.label(), graph.label()
            graph.close(ir.Jump(then) if clause.name == "else" else ir.Branch(test, then, otherwise))
            graph.start(then)
            self._position = position
            clause = self._rest_of(tag, "elif", "else")
            graph.close(ir.Jump(after))
            graph.start(otherwise)
        graph.start(after)

    _on_ifequal = _on_ifnotequal = _on_ifchanged = _on_while = _on_try = _on_if

    def _on_for(self, tag: Token, words: Words) -> None:
        graph, span, names = self._scope.graph, tag.span, words.names_until("in")
        sequence = self._read(words)
        match sequence:
            case ir.Choice(then=unfiltered):
                sequence = unfiltered
            case ir.Attribute(name="items" | "keys" | "values"):
                sequence = ir.Call(sequence.span, sequence)  # Django calls a method without being asked.
        head, inside, empty, after = (graph.label() for _ in range(4))
        graph.start(head)
        graph.close(ir.Branch(ir.Operation(span, Op.UNKNOWN), inside, empty))
        graph.start(inside)
        with self._scope.hiding(names, span) as targets:
            self._assign(targets, ir.Operation(sequence.span, Op.EACH, (sequence,)))
            clause = self._rest_of(tag, "else", "empty")
        graph.close(ir.Jump(head))
        graph.start(empty)
        if clause:
            graph.close(ir.Branch(ir.Operation(span, Op.UNKNOWN), fallback := graph.label(), after))
            graph.start(fallback)
            self._rest_of(tag)
        graph.start(after)

    def _on_set(self, tag: Token, words: Words) -> None:
        if words.peek(1).text == ".":
            target = self._read(words)
            words.expect("=")
            if isinstance(target, ir.Attribute):
                self._scope.graph.emit(ir.Assign(tag.span, target, self._read(words)))
            return
        names = words.names_until("=", "|")
        # With no value, the tag captures its body, whose outputs are judged where they stand.
        has_value = any(word.text == "=" for word in words.all[: words.index])
        value = self._read(words) if has_value else ir.Constant(tag.span, "")
        self._assign([self._scope.assignable(name, tag.span) for name in names], value)

    def _on_with(self, tag: Token, words: Words) -> None:
        values = self._keywords(words)
        if not values and words.all:
            value = self._read(words)
            values = {words.peek().text: value} if words.accept("as") else {}
        with self._scope.hiding(list(values), tag.span) as targets:
            for target, value in zip(targets, values.values(), strict=True):
                self._assign([target], value)
            self._rest_of(tag)

    def _on_block(self, tag: Token, words: Words) -> None:
        self._rest_of(tag)

    def _on_filter(self, tag: Token, words: Words) -> None:
        outer = self._block_filters
        self._block_filters = words.names_until("(", ":")[:1] + outer
        self._rest_of(tag)
        self._block_filters = outer

    _on_apply = _on_filter

    def _on_autoescape(self, tag: Token, words: Words) -> None:
        outer, setting = self._escapes, words.take().text.lower()
        self._escapes = setting not in ("off", "false", "none")
        # Tornado names a function or None, and the tag has no end.
        if setting in ("on", "off", "true", "false"):
            self._rest_of(tag)
            self._escapes = outer

    def _on_macro(self, tag: Token, words: Words) -> None:
        outer, position, name = self._scope, self._position, words.take("name").text
        target, module = outer.assignable(name, tag.span), outer.function.module
        macro = ir.Function(name, ir.Kind.FUNCTION, tag.span, module, outer.function)
        module.functions.append(macro)
        self._scope, self._position = Scope(macro, outer), Position()
        macro.parameters = tuple(self._parameters(words))
        last = self.body("end", "endmacro")
        macro.span = (tag.span[0], last.span[1] if last else len(self._source.data))
        self._scope.finish()
        self._scope, self._position = outer, position
        self._assign([target], ir.Define(macro.span, macro))

    def _parameters(self, words: Words) -> Iterator[ir.Parameter]:
        while (words.accept("(") or words.accept(",")) and words.peek().kind == "name":
            word = words.take()
            default = self._read(words) if words.accept("=") else None
            name = self._scope.declare(word.text, word.span).name
            yield ir.Parameter(word.span, name, default=default if isinstance(default, ir.Constant) else None)

    def _on_call(self, tag: Token, words: Words) -> None:
        if words.accept("("):
            words.names_until(")")
        self._on_do(tag, words)

    def _on_include(self, tag: Token, words: Words) -> None:
        span, template = tag.span, self._read(words)
        given = self._keywords(words) if words.accept("with") else {}
        isolated = {"only", "without"}.intersection(words.names_until())
        entries = [] if isolated else self._scope.visible(span)
        entries += [ir.Element(value, ir.Constant(span, name)) for name, value in given.items()]
        variables = ir.Collection(span, "map", tuple(entries))
        self._scope.graph.emit(call_builtin(span, "include", template, variables, self._escaping(span)))

    _on_extends = _on_include

    def _on_import(self, tag: Token, words: Words) -> None:
        """Only Jinja's imports name a file. Tornado's are Python's."""
        words.take("text")
        self._scope.imported.update(set(words.names_until("with", "without")) - {"import", "as"})

    _on_from = _on_import
