"""Statements that direct control."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.languages.common import building
from vulnagent.languages.common.control import Case
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.php.functions import Functions
from vulnagent.languages.php.parsing import called, unwrapped

_NESTING = frozenset(f"{word}_statement" for word in ("if", "while", "do", "for", "foreach", "switch", "try"))


class Statements(Functions):
    def statement(self, node: Node) -> None:
        nests = node.type in _NESTING
        self.nesting += nests
        super().statement(node)
        self.nesting -= nests

    def _on_expression_statement(self, node: Node) -> None:
        inner = parts(node)[0]
        if node.start_byte in self.short_echoes:
            self.emit(self.echo(inner, list(self.pieces(inner))))
        elif inner.type == "throw_expression":
            self.write_raise(self.span(node), self.expression(parts(inner)[0]))
        elif (called(inner) or text(inner)[:5].lower()) in ("exit", "die"):
            self._end_request(self.expression(inner))
        else:
            self.emit(self.expression(inner))

    def _on_exit_statement(self, node: Node) -> None:
        self._end_request(self.construct(self.span(node), "exit", *map(self.expression, parts(node))))

    def _end_request(self, call: ir.Expr) -> None:
        """The graph shows it too, for the agents that ask what can follow what."""
        self.emit(call)
        self.write_raise(call.span, None)

    def _on_return_statement(self, node: Node) -> None:
        self.give_back(node, next(iter(parts(node)), None))

    def give_back(self, node: Node, value: Node | None) -> None:
        result = self.expression(value) if value else None
        if result and self.body.returns_number:
            result = self.construct(result.span, "<number>", result)
        self.write_return(self.span(node), result)

    def _on_unset_statement(self, node: Node) -> None:
        for each in parts(node):
            span = self.span(each)
            if self.body.references.pop(text(each), None) or self.body.shared.pop(text(each), None):
                continue
            place = self.expression(each)
            if isinstance(place, ir.Item) and not isinstance(place.key, ir.Constant):
                place.key = ir.Constant(span, "")  # it loses no element that we know, but may now be empty
            self.emit(self.put(span, place, building.unknown(span)))

    def _on_declare_statement(self, node: Node) -> None:
        self._all([each for each in parts(node) if each.type != "declare_directive"])

    def _on_const_declaration(self, node: Node) -> None:
        for element in (each for each in parts(node) if each.type == "const_element"):
            name, value = element.children[0], parts(element)[-1]
            self.emit(self.define(self.span(element), text(name), self.expression(value)))

    def _all(self, statements: Sequence[Node]) -> None:
        for statement in statements:
            self.statement(statement)

    def _on_if_statement(self, node: Node) -> None:
        """A long chain of `else if` needs no deep recursion."""
        graph, clauses = self.scope.graph, [node]
        done = graph.label()
        while clauses:
            clause = clauses.pop()
            test, body = clause.child_by_field_name("condition"), field(clause, "body")
            clauses += reversed([each for each in clause.children_by_field_name("alternative") if not each.is_extra])
            if test is None and body.type == "if_statement":
                clauses.append(body)
                continue
            passed, failed = graph.label(), graph.label()
            graph.close(ir.Branch(self.expression(test), passed, failed) if test else ir.Jump(passed))
            graph.start(passed)
            self.statement(body)
            graph.close(ir.Jump(done))
            graph.start(failed)
        graph.start(done)

    def _on_while_statement(self, node: Node) -> None:
        test = partial(self.expression, field(node, "condition"))
        self.write_loop(test, self.later(node.child_by_field_name("body")), tests_first=node.type != "do_statement")

    _on_do_statement = _on_while_statement

    def _on_for_statement(self, node: Node) -> None:
        start, test, step = (node.child_by_field_name(name) for name in ("initialize", "condition", "update"))
        body = [each for each in parts(node) if each not in (start, test, step)]
        self.later(start)()
        self.write_loop(partial(self.expression, test) if test else None, partial(self._all, body), self.later(step))

    def _on_foreach_statement(self, node: Node) -> None:
        array, target, *rest = parts(node)
        key, value = parts(target) if target.type == "pair" else (None, target)
        body = [each for block in rest for each in (parts(block) if block.type in self.blocks else [block])]
        span, items = self.span(target), self.hold(self.expression(array))
        # A loop that replaces every element leaves nothing of the old ones.
        own_element = f"{text(array)}[{text(key)}]=" if key else "\0"
        replacing = [each for each in body if "".join(text(each)[:200].split()).startswith(own_element)]
        rebuilt = self.hold(ir.Collection(span, "list")) if replacing or value.type == "by_ref" else None

        def take(element: ir.Expr) -> None:
            if key:
                keys = self.construct(span, "<keys>", items)
                self.emit(self.assign(span, key, ir.Operation(span, Op.EACH, (keys,))))
            self.emit(self.assign(span, value, element))

        def keep(element: ir.Expr) -> None:
            if rebuilt:
                index = self.expression(key) if key else building.unknown(span)
                self.emit(ir.Assign(element.span, ir.Item(span, rebuilt, index), element))

        def run() -> None:
            for statement in body:
                if statement in replacing[-1:] and parts(statement)[0].type == "assignment_expression":
                    keep(self.expression(field(parts(statement)[0], "right")))
                else:
                    self.statement(statement)
            if value.type == "by_ref" and not replacing:
                keep(self.expression(unwrapped(value)))

        self.write_for_each(items, take, run)
        if rebuilt:
            self.emit(self.put(span, self.expression(array), rebuilt))

    def _on_switch_statement(self, node: Node) -> None:
        written = field(node, "condition")
        subject, cases = self.hold(self.expression(written)), []
        for case in parts(field(node, "body")):
            option = case.child_by_field_name("value")
            tests = [self.selects(written, subject, option)] if option else []
            cases.append(Case(tests, partial(self._all, [each for each in parts(case) if each != option]), True))
        self.write_switch(cases)

    def _on_break_statement(self, node: Node) -> None:
        """For `continue` a `switch` counts as a loop, which it leaves."""
        count = text(parts(node)[0]) if parts(node) else "1"
        levels = int(count) if count.isdecimal() and len(count) < 3 else 1
        targets = self.scope.targets[-levels:]
        if node.type == "continue_statement" and targets and targets[0].again is not None:
            self.write_jump(True, sum(target.again is not None for target in targets))
        else:
            self.write_jump(False, max(levels, 1))

    _on_continue_statement = _on_break_statement

    def _on_try_statement(self, node: Node) -> None:
        catchers = [partial(self._catch, each) for each in parts(node) if each.type == "catch_clause"]
        last = child(node, "finally_clause")
        cleanup = self.later(field(last, "body")) if last else None
        self.write_try(self.span(node), self.later(field(node, "body")), catchers, cleanup)

    def _catch(self, clause: Node) -> None:
        if name := clause.child_by_field_name("name"):
            span, types = self.span(name), parts(field(clause, "type"))
            caught = self.caught(span, building.either(span, [self.class_named(span, text(each)) for each in types]))
            self.emit(self.assign(span, name, caught))
        self.statement(field(clause, "body"))

    def _label(self, node: Node) -> int:
        name = text(parts(node)[0])
        if name not in self.body.labels:
            self.body.labels[name] = self.scope.graph.label()
        return self.body.labels[name]

    def _on_goto_statement(self, node: Node) -> None:
        self.scope.graph.close(ir.Jump(self._label(node)))

    def _on_named_label_statement(self, node: Node) -> None:
        if text(node) not in self.body.seen:  # a `finally` is written more than once
            self.body.seen.add(text(node))
            self.scope.graph.start(self._label(node))
