"""Lowers statements, and the `switch` that is also an expression."""

from __future__ import annotations

from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.control import Case
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.java.branches import Branches
from vulnagent.languages.java.outline import CONSTRUCTOR

_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement", "switch_expression")
_YIELD = "%yield"


class Statements(Branches):
    blocks = frozenset({
        "block", "constructor_body", "class_body", "interface_body", "enum_body", "enum_body_declarations",
        "switch_block_statement_group",
    })  # fmt: skip
    ignored = frozenset({"assert_statement", "switch_label", "module_declaration", "modifiers"})

    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        self.returned_as: dict[ir.Function, Node] = {}
        self._results: list[ir.Local] = []
        """Of the `switch` expressions that are being written."""

    def _on_expression_statement(self, node: Node) -> None:
        for inner in parts(node):
            self.statement(inner)

    def _on_local_variable_declaration(self, node: Node) -> None:
        for declarator in node.children_by_field_name("declarator"):
            self._variable(node, declarator)

    def _variable(self, declaration: Node, declarator: Node) -> None:
        declared = None if child(declarator, "dimensions") else field(declaration, "type")
        written = declarator.child_by_field_name("value")
        value = self.converted(self.expression(written), written, declared) if written else None
        variable = self.declare(field(declarator, "name"), declared)
        self.note_first_value(variable, written)
        if value:
            self.emit(ir.Assign(declarator.byte_range, variable, value))

    def _on_explicit_constructor_invocation(self, node: Node) -> None:
        span, arguments = node.byte_range, list(map(ir.Argument, self.arguments(node)))
        if self.outline and field(node, "constructor").type == "this":
            self.emit(ir.Call(span, self.own_part(CONSTRUCTOR, span), tuple(arguments)))
        else:
            self.emit(ir.Call(span, ir.Attribute(span, self.above(span), CONSTRUCTOR), tuple(arguments)))

    def own_part(self, name: str, span: Span) -> ir.Expr:
        """A constructor or the initialisers of the present class, which no subclass overrides."""
        assert self.outline
        return ir.Attribute(span, self.object_of(self.outline, span), f"{name} {self.outline.name}")

    def _on_labeled_statement(self, node: Node) -> None:
        label, labelled = parts(node)[0], parts(node)[-1]
        self.write_labelled(text(label), self.later(labelled), labelled.type in _LOOPS)

    def _on_break_statement(self, node: Node) -> None:
        label = child(node, "identifier")
        self.write_jump(node.type == "continue_statement", text(label) if label else 1)

    _on_continue_statement = _on_break_statement

    def _on_return_statement(self, node: Node) -> None:
        declared = self.returned_as.get(self.scope.function)
        value = next((self.converted(self.expression(each), each, declared) for each in parts(node)), None)
        self.write_return(node.byte_range, value)

    def _on_throw_statement(self, node: Node) -> None:
        self.write_raise(node.byte_range, self.expression(parts(node)[0]))

    def _on_synchronized_statement(self, node: Node) -> None:
        self.locked(parts(node)[0].byte_range, field(node, "body"))

    def locked(self, span: Span, body: Node) -> None:
        graph, lock = self.scope.graph, building.call(span, building.builtin(span, "<lock>"))
        self.emit(lock)
        graph.scopes += (lock,)
        graph.start(graph.label())
        self.statement(body)
        graph.scopes = graph.scopes[:-1]
        graph.start(graph.label())

    def _on_try_statement(self, node: Node) -> None:
        resources, cleanup = node.child_by_field_name("resources"), child(node, "finally_clause")

        def body() -> None:
            with self.scope.block():
                for resource in parts(resources) if resources else ():
                    if resource.child_by_field_name("value"):
                        self._variable(resource, resource)
                self.statement(field(node, "body"))

        catchers = [partial(self._catch, each) for each in parts(node) if each.type == "catch_clause"]
        if catchers or cleanup:
            self.write_try(node.byte_range, body, catchers, self.later(parts(cleanup)[-1]) if cleanup else None)
        else:
            body()

    _on_try_with_resources_statement = _on_try_statement

    def _catch(self, clause: Node) -> None:
        parameter = parts(clause)[0]
        span, types = parameter.byte_range, parts(child(parameter, "catch_type") or parameter)
        with self.scope.block():
            exception = self.caught(span, *map(self.type_of, types))
            assert isinstance(exception, ir.Operation)
            exception.operands = (building.either(span, [self.typed(exception.operands[0], each) for each in types]),)
            self.emit(ir.Assign(span, self.declare(field(parameter, "name"), None), exception))
            self.statement(field(clause, "body"))

    def _on_switch_expression(self, node: Node, result: ir.Local | None = None) -> None:
        subject = self.hold(self.expression(field(node, "condition")))
        with self.scope.block():
            self.write_switch([self._case(each, subject, result) for each in parts(field(node, "body"))])

    def _switch_expression(self, node: Node) -> ir.Expr:
        self._results.append(result := self.scope.temporary(node.byte_range))
        self.write_labelled(_YIELD, partial(self._on_switch_expression, node, result), is_loop_or_switch=True)
        return self._results.pop()

    def _on_yield_statement(self, node: Node) -> None:
        if self._results:
            self.emit(ir.Assign(node.byte_range, self._results[-1], self.expression(parts(node)[0])))
            self.write_jump(False, _YIELD)

    def _case(self, node: Node, subject: ir.Local, result: ir.Local | None) -> Case:
        labels = [each for each in parts(node) if each.type == "switch_label"]
        is_default = any(child(label, "default") for label in labels)
        tests = [] if is_default else [test for label in labels for test in self._tests(label, subject)]

        def body() -> None:
            last = parts(node)[-1]
            if result and node.type == "switch_rule" and last.type == "expression_statement":
                self.emit(ir.Assign(last.byte_range, result, self.expression(parts(last)[0])))
            else:
                self.statements(node)

        return Case(tests, body, falls_through=node.type != "switch_rule")

    def _tests(self, label: Node, subject: ir.Local) -> list[ir.Expr]:
        span = label.byte_range
        if pattern := child(label, "pattern"):
            test = building.in_turn(span, [*self.bindings(pattern, subject), building.unknown(span)])
            guard = child(label, "guard")
            return [building.binary(span, "&&", test, self.expression(parts(guard)[0])) if guard else test]
        # An enum's constant stands without its type.
        values = (
            building.unknown(span) if each.type == "identifier" and not self.is_declared(text(each)) else self.key(each)
            for each in parts(label)
        )
        return [building.binary(span, "==", subject, value) for value in values]
