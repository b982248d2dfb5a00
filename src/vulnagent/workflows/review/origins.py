"""Follows a value back to where it comes from, looking for a way in that the analysis cannot see.

That a scan finds no flow proves little: an unknown framework may call the function, or an unknown library supply
the value. So an alert is refuted only if this search ends everywhere in something harmless.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function, Kind, Op
from vulnagent.analysis.program import Unit
from vulnagent.analysis.taint import INPUT, Site, Taint
from vulnagent.analysis.values import Value
from vulnagent.core.finding import Evidence
from vulnagent.core.source import Span
from vulnagent.knowledge.api import Api
from vulnagent.workflows.review import libraries
from vulnagent.workflows.review.search import NEAR, OutOfSight, Search, Unsure
from vulnagent.workflows.review.survey import Survey
from vulnagent.workflows.review.uses import TAKE_A_RECEIVER, arguments_for, classes_of

_BY_CALL, _BY_MEMBER = 1, 3
"""The distance to a caller, and to a member of an unknown object, that have only a name in common with ours."""
_COMMON_NAME = 20
"""A far function that more functions than this mention is not followed to its callers."""
_CARRY_NO_TEXT = {Op.EQUAL, Op.LESS, Op.LESS_OR_EQUAL, Op.IS, Op.IN, Op.NOT, Op.FILLED, Op.MORE}
_SUSPECT = {
    "remote": "input from the network",
    "stored": "text from the database",
    "identity": "text from the caller's account or session",
    "error": "an exception's text",
}

Weighed = tuple[Taint, Evidence | None]
"""With the defence that makes it harmless, if there is one."""


class _Trail(NamedTuple):
    function: Function
    distance: int
    cleared: frozenset[Hashable] = frozenset()
    """The parameters and kinds of source that the probe saw made harmless on their way to the value."""
    is_fixed: bool = False
    """The probe saw a constant, so only shared state can still change it."""
    start: Function | None = None
    """Its parameters, and those around it, lead on to callers. A callee's are followed from the call instead."""


class Origins:
    """Its methods raise `Unsure` at the first origin that may be hostile."""

    def __init__(self, survey: Survey, search: Search, rules: frozenset[str], vouched: frozenset[Site]) -> None:
        """`vouched` holds the parameters of routes that the scan saw made harmless on their way here."""
        self._survey, self._search, self._rules, self._vouched = survey, search, rules, vouched

    def start(
        self, function: Function, values: Sequence[ir.Expr], distance: int, weighed: Iterable[Weighed] | None = None
    ) -> None:
        """Takes up values whose every way from a parameter or a source lies in the function."""
        probe = self._survey.probe(function)
        found = [probe.value(each) for each in values]
        if weighed is None:
            weighed = ((t, libraries.defence(self._rules, t)) for value in found for t in value.content())
        cleared: set[Hashable] = set()
        open_: set[Hashable] = set()
        for taint, defence in weighed:
            key = taint.source if taint.kind == "library" else taint.kind
            if taint.kind in _SUSPECT and not defence:
                source = taint.trace.steps()[0][0] if taint.trace else Site(function, values[0].span)
                with self._search.tolerating(distance):
                    raise _suspicion(taint.kind, source)
            (cleared if defence else open_).add(key)
            self._search.defences |= dict.fromkeys(filter(None, [defence] if distance <= NEAR else []))
        trail = _Trail(function, distance, frozenset(cleared - open_), start=function)
        for expr in values:
            self._walk(expr, trail)
        for parameter in (each for each in function.parameters if Site(function, each.span) in open_):
            self._parameter(parameter, trail)

    def _later(self, function: Function, values: Sequence[ir.Expr], distance: int) -> None:
        if values and self._search.enters(tuple(values), distance, site := Site(function, values[0].span)):
            self._search.queue(distance, site, partial(self.start, function, values, distance))

    def _enters(self, place: Hashable, trail: _Trail, span: Span) -> bool:
        return self._search.enters((place, *trail[2:]), trail.distance, Site(trail.function, span))

    def _walk(self, expr: ir.Expr, trail: _Trail) -> None:
        if is_constant(self._survey.value(trail.function, expr)):
            trail = trail._replace(is_fixed=True)
        if self._enters(expr, trail, expr.span) and not self._ends_in_a_library(expr, trail):
            with self._search.tolerating(trail.distance):
                self._follow(expr, trail)

    def _follow(self, expr: ir.Expr, trail: _Trail) -> None:
        if isinstance(expr, ir.Call) and expr.decorates:
            self._walk(expr.arguments[0].value, trail)
            return
        records = self._survey.prober.records(trail.function, expr)
        callees = [summary.function for record in records for summary in record.callees]
        for callee in callees:
            self._result(callee, trail)
        parts: Sequence[ir.Expr] = ()
        match expr:
            case ir.Local():
                self._name(expr, trail)
            case ir.Define():
                self._result(expr.definition, trail)
            case ir.Attribute():
                self._attribute(expr, trail)
            case ir.Item():
                parts = [expr.base]
            case ir.Call() if self._survey.is_lookup(trail.function, expr):
                parts = [expr.callee, *(each.value for each in expr.arguments[1:])]
            case ir.Call() if member := self._survey.member_by_name(trail.function, expr):
                parts = [member, *(each.value for each in expr.arguments[2:])]
            case ir.Assign():
                parts = [expr.value]
            case ir.Operation(op=Op.AS):
                parts = expr.operands[:1]
            case ir.Choice():
                parts = ir.children(expr)[1:]
            case ir.Operation(op=Op.CAUGHT) if not trail.is_fixed and "error" not in trail.cleared:
                raise _suspicion("error", Site(trail.function, expr.span))
            case ir.Operation(op=op) if op in _CARRY_NO_TEXT:
                pass
            case _:
                parts = ir.children(expr)
        for part in parts:
            self._walk(part, trail)
        if not (callees or trail.is_fixed) and any(_is_receiver(trail.function, part) for part in parts):
            self._survey.vet_receiver(trail.function, expr)

    def _ends_in_a_library(self, expr: ir.Expr, trail: _Trail) -> bool:
        site, apis = Site(trail.function, expr.span), self._survey.apis(trail.function, expr)
        if trail.is_fixed or not apis:
            return False
        if defence := libraries.sanitiser(self._rules, apis, site):
            self._search.defences[defence] = None
        if defence or all(map(libraries.gives_no_text, apis)):
            return True
        kinds = {row.source for api in apis for row in (*api.calls, *api.reads) if row.source}
        for kind in sorted(kinds - trail.cleared):
            if kind in _SUSPECT or (kind == "local" and not self._survey.trusts_local_input):
                with self._search.tolerating(trail.distance):
                    raise _suspicion(kind, site)
            elif kind == "local":
                self._search.trusted.setdefault("local input, which the threat model trusts", site)
        if kinds & _SUSPECT.keys():
            return True
        is_named = isinstance(expr, ir.Local | ir.Import)
        for api in apis:
            with self._search.tolerating(trail.distance):
                self._survey.vet(api, self._rules, site, is_whole=is_named)
            if is_named and (package := api.name.partition(".")[0]) not in ("*", "builtins"):
                self._search.trusted.setdefault(f"`{package}`", site)
        return False

    def _result(self, callee: Function, trail: _Trail) -> None:
        if callee.kind is Kind.CLASS or not self._enters(callee, trail._replace(function=callee), callee.span):
            return
        with self._search.tolerating(trail.distance):
            self._survey.probe(callee)
        inside = trail._replace(function=callee)
        returned = (block.exit.value for block in callee.blocks if isinstance(block.exit, ir.Return))
        yielded = (node for node in ir.expressions(callee) if isinstance(node, ir.Operation) and node.op is Op.YIELD)
        for value in (*filter(None, returned), *yielded):
            self._search.queue(trail.distance, Site(callee, value.span), partial(self._walk, value, inside))

    def _name(self, local: ir.Local, trail: _Trail) -> None:
        function, name = trail.function, local.name
        while function.parent and name in function.captures:
            function = function.parent
            trail = trail._replace(function=function)
        if not (trail.is_fixed or self._survey.is_set(function, local)):
            raise OutOfSight(f"nothing in sight sets `{name}`", Site(function, local.span))
        if name in function.variables:
            self._variable(name, trail)
        if name not in function.variables or function.kind in (Kind.MODULE, Kind.CLASS):
            self._global(function.module, name, trail, is_followed=function is function.module.body)

    def _variable(self, name: str, trail: _Trail) -> None:
        function = trail.function
        if not self._enters((function, name), trail, function.span):
            return
        if parameter := next((each for each in function.parameters if each.name == name), None):
            self._parameter(parameter, trail)
        for alias in self._survey.aliases(function, name):
            for value in self._written(function, alias, trail):
                self._walk(value, trail)
            for call in self._survey.uses.writes(function, alias):
                if trail.is_fixed and isinstance(call, ir.Call) and self._survey.is_lent(function, call, alias):
                    self._walk(call.callee, trail._replace(is_fixed=False))
        for value in self._survey.set_by_name(function, None):
            self._walk(value, trail._replace(is_fixed=False))
        for closure in function.module.functions:
            if name in closure.captures and _encloses(function, closure):
                self._later(closure, self._written(closure, name, trail), trail.distance)

    def _written(self, function: Function, name: str, trail: _Trail) -> list[ir.Expr]:
        """What is put into a variable or a field. A callee that changes it is followed at once."""
        values: list[ir.Expr] = []
        for node in self._survey.uses.writes(function, name):
            if isinstance(node, ir.Assign):
                values.append(node.value)
            elif isinstance(node, ir.Call) and self._survey.may_change(function, node, name):
                values += (each.value for each in node.arguments)
                values += [node.callee.base] if isinstance(node.callee, ir.Attribute) else []
                for callee, parameter in self._survey.changed_by(function, node):
                    self._variable(parameter.name, _Trail(callee, trail.distance))
        return values

    def _global(self, module: ir.Module, name: str, trail: _Trail, *, is_followed: bool = False) -> None:
        """`is_followed` says that the writes in the module's own body have been dealt with."""
        trail = _Trail(module.body, trail.distance, is_fixed=trail.is_fixed)
        if not self._enters((module, name, is_followed), trail, (0, 0)):
            return
        if imported := module.imports.get(name):
            self._walk(imported, trail)
        elif name not in module.body.variables:
            for other in self._survey.modules(module.body, module.wildcards, name):
                self._global(other, name, trail)
        for function in dict.fromkeys([module.body, *self._survey.uses.mentioning(name, module)]):
            is_done = is_followed and function is module.body
            for spelling in () if is_done else self._survey.spellings(function, module, name):
                self._later(function, self._written(function, spelling, trail), trail.distance)

    def _attribute(self, expr: ir.Attribute, trail: _Trail) -> None:
        function, name, survey = trail.function, expr.name, self._survey
        base = survey.value(function, expr.base)
        if any(type(atom) is Unit for atom in base.atoms):
            for module in survey.modules(function, [expr.base], name):
                self._global(module, name, trail)
            return
        is_own = _is_receiver(function, expr.base)
        family = [cls for each in classes_of(base) for cls in survey.uses.family(each)]
        is_foreign = not family and survey.is_of_a_library(function, expr)
        holders = [] if is_foreign else survey.holders(name, family, function.module)
        if is_own and not trail.is_fixed and not survey.sets_in_sight(name, family, holders):
            raise OutOfSight(f"nothing in sight sets `{name}`", Site(function, expr.span))
        for holder in holders:
            step = 0 if holder in family else _BY_CALL if holder.parent in family else _BY_MEMBER
            written = self._written(holder, name if holder.kind is Kind.CLASS else f".{name}", trail)
            self._later(holder, written, trail.distance + step)
        for method in (f for cls in family for f in survey.methods(cls)):
            self._later(method, survey.set_by_name(method, method.parameters[0].name), trail.distance + _BY_CALL)
        if not is_own:
            self._walk(expr.base, trail._replace(distance=trail.distance + bool(holders)))

    def _parameter(self, parameter: ir.Parameter, trail: _Trail) -> None:
        function, site = trail.function, Site(trail.function, parameter.span)
        is_receiver = function.kind in TAKE_A_RECEIVER and parameter is function.parameters[0]
        if is_receiver or trail.is_fixed or site in trail.cleared:
            return
        if parameter.default:
            self._walk(parameter.default, _Trail(function.module.body, trail.distance))
        leads_on = trail.start and _encloses(function, trail.start)
        if not (leads_on and self._search.enters(parameter, trail.distance, site)):
            return
        if trail.distance > NEAR and len(self._survey.uses.mentioning(function.name, function.module)) > _COMMON_NAME:
            self._search.stop_at(site)
            return
        with self._search.tolerating(trail.distance):
            if site not in self._vouched and (maker := self._survey.vet_callers(function, parameter)):
                self._search.trusted.setdefault(f"the trusted code that makes a `{maker.name}`", site)
        for use in self._survey.uses.of(function):
            distance = trail.distance + (0 if use.is_sure else _BY_CALL)
            self._later(use.function, arguments_for(use, function, parameter), distance)


def _suspicion(kind: str, site: Site) -> Unsure:
    """What a database, a session or an exception holds may be input, but is not known to be."""
    reason = f"{_SUSPECT.get(kind, 'local input')} may reach it"
    return Unsure(reason, site) if kind in INPUT else OutOfSight(reason, site)


def is_constant(value: Value) -> bool:
    """Also a list of constants."""
    is_list = value.length is not None and not value.tainted and all(type(atom) is Api for atom in value.atoms)
    return bool(value.constants) or (is_list and all(map(is_constant, value.items())))


def _encloses(outer: Function, inner: Function) -> bool:
    return outer.module is inner.module and outer.span[0] <= inner.span[0] and inner.span[1] <= outer.span[1]


def _is_receiver(function: Function, expr: ir.Expr) -> bool:
    while isinstance(expr, ir.Local) and function.parent and expr.name in function.captures:
        function = function.parent
    own = function.parameters[:1] if function.kind in TAKE_A_RECEIVER else ()
    return isinstance(expr, ir.Local) and any(each.name == expr.name for each in own)
