"""Chooses among functions of one name, by the cost of converting the arguments."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from vulnagent.analysis.ir import Expr
from vulnagent.analysis.types import Sort
from vulnagent.languages.c.arithmetic import known
from vulnagent.languages.c.datatypes import BOOL, DOUBLE, FLOAT, UNKNOWN, VOID, CType, decayed, promoted, type_of
from vulnagent.languages.c.symbols import Routine, Symbol, TypeName
from vulnagent.languages.cpp import templates
from vulnagent.languages.cpp.model import CONSTRUCTOR, CONVERSION, Braces, Template

EXACT, PROMOTION, CONVERTED, DOUBTFUL, BY_USER, VARIADIC = 0, 4, 8, 12, 24, 40


def same(first: CType, second: CType) -> bool:
    return first is second or (first.sort is second.sort and first.name == second.name)


def derives(type: CType, base: CType) -> bool:
    return same(type, base) or bool(
        type.definition and any(same(each.type, base) for each in type.definition.lineage())
    )


def list_element(type: CType) -> CType | None:
    """If the type is an `initializer_list`."""
    owner = type.referent.definition
    first = owner.arguments[0] if owner and owner.name == "initializer_list" and owner.arguments else None
    return first.type if isinstance(first, TypeName) else None


def conversions(type: CType) -> list[Routine]:
    return (
        [each for owner in type.definition.lineage() for each in owner.routines(CONVERSION)] if type.definition else []
    )


class Chooser:
    def __init__(self, is_lvalue: Callable[[Expr], bool]) -> None:
        self._is_lvalue = is_lvalue

    def best(
        self, symbols: Sequence[Symbol], values: Sequence[Expr], stated: Sequence[Symbol] = (), by_user: bool = True
    ) -> tuple[int, Routine] | None:
        ranked: list[tuple[int, bool, int, Routine]] = []
        for symbol in symbols:
            routine = self._instance(symbol, values, stated)
            total = self._total(routine, values, by_user) if routine else None
            if routine and total is not None and (by_user or "explicit" not in routine.words):
                is_template = isinstance(symbol, Template)
                ranked.append((2 * total + (is_template != bool(stated)), not routine.has_body, len(ranked), routine))
        return (min(ranked)[0], min(ranked)[-1]) if ranked else None

    def choose(
        self, symbols: Sequence[Symbol], values: Sequence[Expr], stated: Sequence[Symbol] = ()
    ) -> Routine | None:
        """The code is taken to compile, so the only one with enough parameters fits whatever the types say."""
        if found := self.best(symbols, values, stated):
            return found[1]
        fitting = [each for each in symbols if isinstance(each, Routine) and _takes(each, len(values))]
        is_certain = len({each.type.name for each in fitting}) == 1 and not fitting[0].words & {"implicit"}
        return (
            fitting[0] if is_certain and not (fitting[0].scope.unit.module.is_model and fitting[0].has_body) else None
        )

    def _instance(self, symbol: Symbol, values: Sequence[Expr], stated: Sequence[Symbol]) -> Routine | None:
        if isinstance(symbol, Template) and symbol.is_function:
            pattern = templates.generic(symbol)
            if not isinstance(pattern, Routine) or not _takes(pattern, len(values)):
                return None
            return templates.deduced(symbol, stated, [(type_of(value), self._is_lvalue(value)) for value in values])
        return symbol if isinstance(symbol, Routine) else None

    def _total(self, routine: Routine, values: Sequence[Expr], by_user: bool) -> int | None:
        if not _takes(routine, len(values)):
            return None
        total = VARIADIC * max(0, len(values) - len(routine.type.formals))
        for value, formal in zip(values, routine.type.formals, strict=False):
            cost = self.cost(value, formal.type, by_user)
            if cost is None:
                return None
            total += cost
        return total

    def cost(self, value: Expr, wanted: CType, by_user: bool = True) -> int | None:
        source, target = type_of(value), wanted.referent
        if isinstance(value, Braces):
            if element := list_element(target):
                return None if any(self.cost(each, element) is None for each in value.values) else EXACT
            return (DOUBTFUL if wanted.reference == "&&" else DOUBTFUL + 1) if by_user else None
        cost = _standard_cost(value, source, target)
        if cost is not None:
            is_bound = source.sort is Sort.UNKNOWN or derives(source, target)
            if wanted.reference == "&&" and is_bound and self._is_lvalue(value):
                return None
            return cost + (wanted.reference == "&" and not self._is_lvalue(value))
        if not by_user:
            return None
        if target.definition and self.best(target.definition.declared(CONSTRUCTOR), [value], by_user=False):
            return BY_USER + (wanted.reference == "&")
        implicit = (each.type.inner.referent for each in conversions(source) if "explicit" not in each.words)
        costs = [cost for each in implicit if (cost := _standard_cost(value, each, target)) is not None]
        return BY_USER + min(costs) if costs else None


def _takes(routine: Routine, count: int) -> bool:
    formals = routine.type.formals
    return (count <= len(formals) or routine.type.variadic) and all(formal.default for formal in formals[count:])


def _standard_cost(value: Expr, source: CType, target: CType) -> int | None:
    if same(source, target) and source is not UNKNOWN:
        return EXACT
    if Sort.UNKNOWN in (source.sort, target.sort):
        return DOUBTFUL + (target.sort is Sort.RECORD or source.sort is Sort.RECORD)
    if source.sort is Sort.RECORD or target.sort is Sort.RECORD:
        return PROMOTION if derives(source, target) else None
    source = decayed(source)
    if source.is_number and target.is_number:
        if target.enumerators:
            return None
        if (
            promoted(source) is target
            or (source, target) == (FLOAT, DOUBLE)
            or (source.enumerators and target.name == "int")
        ):
            return PROMOTION
        return CONVERTED + (source.sort is not target.sort) + (source.signed != target.signed)
    if target.points and known(value) == 0:
        return PROMOTION if source.points else CONVERTED + 3
    if not source.points or not target.points:
        return CONVERTED + 2 if source.points and target is BOOL else None
    pointee, wanted = source.inner, target.inner
    if same(pointee, wanted) or pointee.sort is wanted.sort is Sort.FUNCTION:
        return EXACT
    if derives(pointee, wanted) or wanted is VOID:
        return PROMOTION + (wanted is VOID)
    is_open = pointee.definition and any(base.sort is Sort.UNKNOWN for base in pointee.definition.base_types)
    return DOUBTFUL if is_open or Sort.UNKNOWN in (pointee.sort, wanted.sort) else None
