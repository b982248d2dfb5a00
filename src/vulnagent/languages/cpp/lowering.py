"""Lowers the bodies of C++ functions, with all that constructors and destructors do unasked."""

from __future__ import annotations

from functools import partial
from typing import cast

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Attribute, Expr, Function, Kind, Local, Parameter
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c import arithmetic as build
from vulnagent.languages.c import functions
from vulnagent.languages.c.datatypes import VOID, CType, pointer_to
from vulnagent.languages.c.symbols import Routine, TypeName
from vulnagent.languages.c.syntax import child_of_type, parts
from vulnagent.languages.cpp import members, special
from vulnagent.languages.cpp.model import ASSIGNMENT, CONSTRUCTOR, DESTRUCTOR, THIS, Class
from vulnagent.languages.cpp.overloads import same
from vulnagent.languages.cpp.special import CONSTRUCT, COPY, DESTROY, is_plain
from vulnagent.languages.cpp.spelling import simple_name
from vulnagent.languages.cpp.statements import Statements, has_auto


class Lowering(Statements):
    @staticmethod
    def introduce(routine: Routine, function: Function) -> None:
        """What a body mentions is not in its text, so it is lowered before the scan goes on."""
        function.name = members.title(routine)
        function.private = "private" in routine.words or ("static" in routine.words and routine.owner is None)
        tree = routine.scope.unit.tree
        if "method" in routine.words:
            type = routine.owner.type if routine.owner else tree.unknown_type(routine.name.rpartition("::")[0])
            function.kind = Kind.METHOD
            function.parameters = (Parameter(function.span, THIS, type=pointer_to(type)), *function.parameters)
        tree.later.append((function.module, partial(_lower_and_note, routine, function)))

    def body(self, routine: Routine, node: Node) -> None:
        function, owner = self.function, routine.owner
        assert function
        self.result, self.routine_owner = routine.type.inner, owner
        if function.kind is Kind.METHOD:
            self.this_type = cast(CType, function.parameters[0].type)
        span = function.span[0], function.span[0] + 1
        with self.block(node):
            self.parameters(routine)
            given = [Local(span, each.name, type=each.type) for each in self.extents[-1].locals]
            for parameter in given:
                self.destroy_later(parameter)
            if owner and "implicit" in routine.words and given:
                self._copy_members(span, routine, owner, self.dereferenced(given[0]))
            elif owner and routine.name == CONSTRUCTOR:
                listed = child_of_type(node, "field_initializer_list") if node.type == "try_statement" else None
                self._start_life(span, owner, listed or child_of_type(routine.node or node, "field_initializer_list"))
            elif owner and routine.name == DESTRUCTOR:
                self.extents[-1].cleanups.append((THIS, partial(self._end_life, owner)))
            elif listed := routine.node and child_of_type(routine.node, "field_initializer_list"):
                self._assign_unknown_members(listed)
            if "implicit" not in routine.words:
                (self.statement if node.type == "try_statement" else self.statements_of)(node)
        if has_auto(routine.type.inner):
            routine.type.target = VOID if has_auto(self.result) else self.result
            function.returns = build.unknown(function.span, routine.type.inner)

    def _whole(self, span: Span, owner: Class | None) -> Expr:
        return build.pointee(span, self.this(span, owner))

    def _start_life(self, span: Span, owner: Class, listed: Node | None) -> None:
        whole = self._whole(span, owner)
        given: dict[str, Node] = {}
        for each in parts(listed):
            name = parts(each)[0]
            found = self.meanings(name) if simple_name(name) not in owner.entries else ()
            type = next((symbol.type for symbol in found if isinstance(symbol, TypeName)), None)
            given[type.name if type else simple_name(name)] = each
        if delegated := given.get(owner.type.name):
            self._initialise_part(whole, delegated)
            return
        for base in owner.base_types:
            if initialiser := given.get(base.name) or given.get(base.name.rpartition("::")[2]):
                self._initialise_part(self.viewed(whole, base), initialiser)
            elif not is_plain(base, CONSTRUCT):
                self.construct(span, self.viewed(whole, base), [])
        self._install_overriders(span, owner)
        direct = {field.name.rpartition("::")[2] for field in owner.fields}
        for key, initialiser in given.items():
            if key in owner.entries and key not in direct:  # of an anonymous union
                self._initialise_part(build.member_of(span, whole, key), initialiser)
        for field in owner.fields:
            if initialiser := given.get(field.name.rpartition("::")[2]):
                self._initialise_part(build.member_of(self.scope.span(initialiser), whole, field.name), initialiser)
            else:
                self.initialise_field(span, whole, field)

    def _initialise_part(self, place: Expr, initialiser: Node) -> None:
        value = child_of_type(initialiser, "argument_list", "initializer_list")
        if value:
            with self.full_expression():
                self.initialise(place, value, self.scope.span(initialiser))

    def _assign_unknown_members(self, listed: Node) -> None:
        """In a constructor whose class is not in the tree, the members' names stand for unknown variables."""
        for each in parts(listed):
            self._initialise_part(self.undeclared(self.scope.span(each), simple_name(parts(each)[0])), each)

    def _install_overriders(self, span: Span, owner: Class) -> None:
        for routine in special.own_virtuals(owner):
            if self.linked(routine):
                slot = Attribute(span, self._whole(span, owner), special.slot(routine), type=pointer_to(routine.type))
                self.store(span, slot, self.designator(span, routine))

    def _end_life(self, owner: Class, span: Span) -> None:
        whole = self._whole(span, owner)
        for field in reversed(owner.fields) if not owner.type.overlaps else ():
            if not is_plain(field.type, DESTROY):
                self.destroy(span, build.member_of(span, whole, field.name))
        for base in reversed(owner.bases):
            if not is_plain(base.type, DESTROY):
                self.destroy(span, self.viewed(whole, base.type))

    def _copy_members(self, span: Span, routine: Routine, owner: Class, source: Expr) -> None:
        whole = self._whole(span, owner)
        for name, type in owner.type.complete().fields:
            mine, theirs = (
                build.member_of(span, each, name) if name else self.viewed(each, type) for each in (whole, source)
            )
            if special.copies(routine) == "&&":
                self.expiring.add(theirs)
            if is_plain(type, COPY) or type.sort is Sort.ARRAY:
                self.store(span, mine, theirs)
            elif routine.name == ASSIGNMENT:
                self.drop(self.call_member(span, mine, ASSIGNMENT, [theirs]))
            else:
                self.construct(span, mine, [theirs])
        if routine.name == CONSTRUCTOR:
            self._install_overriders(span, owner)
        elif same(self.result.referent, owner.type):
            self.leave(span, self.this(span, owner))


def _lower_and_note(routine: Routine, function: Function) -> None:
    functions.lower(routine)
    mentions, stores = set[str](), set[str]()
    for expr in ir.expressions(function):
        if isinstance(expr, ir.Define):
            mentions.add(expr.definition.name)
            if not expr.definition.module.is_model and expr.definition.module is not function.module:
                function.module.dependencies.add(expr.definition.module.path)
        elif isinstance(expr, ir.Import):
            mentions.add(expr.module)
        elif isinstance(expr, ir.Global):
            mentions.add(expr.variable.name)
        elif isinstance(expr, ir.Attribute):
            mentions.add(expr.name)
        elif isinstance(expr, ir.Assign) and isinstance(expr.target, ir.Attribute):
            stores.add(expr.target.name)
    function.mentions, function.stores = frozenset(mentions), frozenset(stores)
