"""Statements, and the declarations that are hoisted above them."""

from __future__ import annotations

from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import SourceFile
from vulnagent.languages.common import building
from vulnagent.languages.common.control import Case
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.javascript.jsx import Jsx
from vulnagent.languages.javascript.prototypes import Prototype, prototypes
from vulnagent.languages.javascript.syntax import (
    CLASS_DECLARATIONS,
    FUNCTION_DECLARATIONS,
    VARIABLE_DECLARATIONS,
    assignment_in,
    bare,
    bound_names,
    declaration_in,
    is_type_only,
    key_name,
    literal,
    nested_vars,
)

_TYPES = {"enum_declaration", "interface_declaration"}
_DECLARATIONS = VARIABLE_DECLARATIONS | FUNCTION_DECLARATIONS | CLASS_DECLARATIONS | _TYPES
_LOOPS = ("for_statement", "for_in_statement", "while_statement", "do_statement", "switch_statement")


class Statements(Jsx):
    ignored = frozenset({
        "empty_statement", "debugger_statement", "hash_bang_line", "type_alias_declaration",
        "ambient_declaration", "function_signature", "import_alias", "import_statement", "html_comment",
    })  # fmt: skip

    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        self.done: set[int] = set()
        """The statements and declarators that were lowered before their turn, by id."""
        self.constructors: dict[int, Prototype] = {}

    def body(self, block: Node) -> None:
        self.sequence(parts(block), is_body=True)

    def _on_statement_block(self, node: Node) -> None:
        with self.scope.block():
            self.sequence(parts(node))

    def sequence(self, statements: list[Node], is_body: bool = False) -> None:
        declarations = [each for each in map(declaration_in, statements) if each.type in _DECLARATIONS]
        declarations = [each for each in declarations if not is_type_only(each)]
        for name in nested_vars(statements) if is_body else ():
            self.declare(name, statements[0])
        for each in (each for each in declarations if is_body or each.type != "variable_declaration"):
            for declarator in parts(each) if each.type in VARIABLE_DECLARATIONS else [each]:
                for name in bound_names(declarator) if declarator.id not in self.done else ():
                    self.declare(name, declarator)
        for found in prototypes(statements) if declarations else ():
            self.constructors[found.constructor.id] = found
            self.done.update(statement.id for statement in found.statements)
        hoisted = [each for each in declarations if each.type in FUNCTION_DECLARATIONS]
        for each in (each for each in hoisted if each.id not in self.constructors and not each.has_error):
            self.closures.declare(self.scope, self.scope.use(text(field(each, "name")), each.byte_range).name)
        for statement in (*hoisted, *(each for each in statements if each.type not in FUNCTION_DECLARATIONS)):
            if statement.id not in self.done:
                self.statement(statement)

    def declare(self, name: str, node: Node) -> None:
        self.scope.declare(name, node.byte_range)

    def _function_expression(self, node: Node) -> ir.Expr:
        found = self.constructors.get(node.id)
        return self.prototype(found) if found else self._arrow_function(node)

    def _on_function_declaration(self, node: Node) -> None:
        name, value = field(node, "name"), self._function_expression(node)
        self.emit(ir.Assign(name.byte_range, target := self.place(name), value))
        if isinstance(target, ir.Local) and isinstance(value, ir.Define):
            self.closures.define(self.scope, target.name, value.definition)

    _on_generator_function_declaration = _on_function_declaration

    def _on_class_declaration(self, node: Node) -> None:
        self.emit(self.assign(field(node, "name").byte_range, field(node, "name"), self._class(node)))

    _on_abstract_class_declaration = _on_class_declaration

    def _on_interface_declaration(self, node: Node) -> None:
        if not is_type_only(node):
            self.emit(self.assign(field(node, "name").byte_range, field(node, "name"), self.interface(node)))

    def _on_enum_declaration(self, node: Node) -> None:
        entries = []
        for member in parts(field(node, "body")):
            span, value = member.byte_range, member.child_by_field_name("value")
            name = ir.Constant(span, key_name(member.child_by_field_name("name") or member))
            # Its names are labels, whatever they say, so the values are not shown as literals under them.
            entries.append(ir.Element(building.in_turn(span, [name, self.expression(value)] if value else []), name))
        self.emit(self.assign(node.byte_range, field(node, "name"), ir.Collection(node.byte_range, "map", (*entries,))))

    def _on_lexical_declaration(self, node: Node) -> None:
        for declarator in (each for each in parts(node) if each.id not in self.done):
            pattern, value = field(declarator, "name"), declarator.child_by_field_name("value")
            if value is None and node.type == "variable_declaration":
                continue
            span = declarator.byte_range
            made = self.assign(span, pattern, self.named(value, text(pattern)) if value else ir.Constant(span, None))
            self.emit(made)
            self.closures.starts_as(self.scope.function, made)
            if value:
                self.state(pattern, bare(value))

    _on_variable_declaration = _on_lexical_declaration

    def _on_expression_statement(self, node: Node) -> None:
        assignment = assignment_in(node)
        if assignment and assignment[1].text == (assignment[0].text or b"") + b".bind(this)":
            return  # a method that is read from its object is bound to it here anyway
        for part in parts(node):
            self.emit(self.expression(part))

    def _on_if_statement(self, node: Node) -> None:
        otherwise = node.child_by_field_name("alternative")
        test, then = self.expression(field(node, "condition")), self.later(field(node, "consequence"))
        self.write_if(test, then, self.later(parts(otherwise)[0]) if otherwise else None)

    def _on_while_statement(self, node: Node) -> None:
        test = partial(self.expression, field(node, "condition"))
        self.write_loop(test, self.later(field(node, "body")), tests_first=node.type == "while_statement")

    _on_do_statement = _on_while_statement

    def _on_for_statement(self, node: Node) -> None:
        start, condition, step = map(node.child_by_field_name, ("initializer", "condition", "increment"))
        test = partial(self.expression, condition) if condition and condition.type != "empty_statement" else None
        with self.scope.block():
            self.sequence([start] if start else [])
            if step and step.type == "update_expression":  # the counter stands for every round from the first on
                counter = self.place(field(step, "argument"))
                self.emit(self.store(step.byte_range, counter, building.unknown(step.byte_range)))
            self.write_loop(test, self.later(field(node, "body")), self.later(step))

    def _on_for_in_statement(self, node: Node) -> None:
        pattern, kind = field(node, "left"), node.child_by_field_name("kind")
        items = self.expression(field(node, "right"))
        if field(node, "operator").type == "in":
            items = self.helper(items.span, "Object.keys", items)
        with self.scope.block():
            for name in bound_names(pattern) if kind and kind.type != "var" else ():
                self.declare(name, pattern)
            self.write_for_each(
                items,
                lambda each: self.emit(self.assign(pattern.byte_range, pattern, each)),
                self.later(field(node, "body")),
            )

    def _on_switch_statement(self, node: Node) -> None:
        subject, cases = self.hold(self.expression(field(node, "value"))), []
        for case in parts(field(node, "body")):
            tests = [
                self.names_prototype(value.byte_range, subject)
                if literal(value) == "__proto__"
                else building.binary(value.byte_range, "===", subject, self.expression(value))
                for value in case.children_by_field_name("value")
            ]
            cases.append(Case(tests, partial(self.sequence, case.children_by_field_name("body")), falls_through=True))
        with self.scope.block():
            self.write_switch(cases)

    def _on_try_statement(self, node: Node) -> None:
        handler, finalizer = node.child_by_field_name("handler"), node.child_by_field_name("finalizer")
        catchers = [partial(self.catch, handler)] if handler else []
        cleanup = self.later(field(finalizer, "body")) if finalizer else None
        self.write_try(node.byte_range, self.later(field(node, "body")), catchers, cleanup)

    def catch(self, clause: Node) -> None:
        with self.scope.block():
            if pattern := clause.child_by_field_name("parameter"):
                for name in bound_names(pattern):
                    self.declare(name, pattern)
                self.emit(self.assign(pattern.byte_range, pattern, self.caught(pattern.byte_range)))
            self.statement(field(clause, "body"))

    def _on_labeled_statement(self, node: Node) -> None:
        body = field(node, "body")
        self.write_labelled(text(field(node, "label")), self.later(body), body.type in _LOOPS)

    def _on_break_statement(self, node: Node) -> None:
        label = node.child_by_field_name("label")
        self.write_jump(node.type == "continue_statement", text(label) if label else 1)

    _on_continue_statement = _on_break_statement

    def _on_return_statement(self, node: Node) -> None:
        self.write_return(node.byte_range, next(map(self.expression, parts(node)), None))

    def _on_throw_statement(self, node: Node) -> None:
        self.write_raise(node.byte_range, next(map(self.expression, parts(node)), None))

    def _on_with_statement(self, node: Node) -> None:
        self.statement(field(node, "body"))
