"""What lowering and the machine know of a typed function, as counts for the learned scorer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from vulnagent.analysis import ir
from vulnagent.analysis.hazard import Hazard
from vulnagent.analysis.ir import Op
from vulnagent.analysis.types import Sort

_COMPARISONS = {Op.LESS, Op.LESS_OR_EQUAL}
_SECOND_OPERAND = {Op.DIVIDE: "divisor", Op.MODULO: "divisor", Op.SHIFT_LEFT: "shift", Op.SHIFT_RIGHT: "shift"}
_EITHER_OPERAND = {Op.MULTIPLY: "factor", Op.ADD: "addend", Op.SUBTRACT: "difference"}


def facts(function: ir.Function, hazards: Iterable[Hazard]) -> Counter[str]:
    found = Counter[str]()
    for rule, proof, _ in {(hazard.rule, hazard.proof, hazard.site.span) for hazard in hazards}:
        found.update((f"hazard {rule}", f"proof {proof.name.lower()}"))
    found.update(_observations(function))
    found.update(blocks=len(function.blocks), parameters=len(function.parameters))
    return +found


def _observations(function: ir.Function) -> Iterator[str]:
    """A value counts as tested from the first branch, in source order, that reads it."""
    origins = {parameter.name: "parameter" for parameter in function.parameters}
    tested = set[str]()
    for number, block in enumerate(function.blocks):
        for root in ir.roots(block):
            for expr in ir.walk(root):
                for role, operand in _roles(expr):
                    if places := list(_places(operand)):
                        state = "tested" if all(name in tested for name, _ in places) else "untested"
                        name, place = places[0]
                        origin = origins.get(name, "local" if isinstance(place, ir.Local) else "field")
                        yield from (f"{state} {role}", f"{state} {role} {origin}")
            if isinstance(root, ir.Call):
                yield "ignored result"
            elif isinstance(root, ir.Assign):
                yield _store(root)
                _assign(root, origins, tested)
        if isinstance(block.exit, ir.Branch):
            yield from _tests(function, block.exit)
            tested.update(name for name, _ in _places(block.exit.test))
        elif isinstance(block.exit, ir.Return):
            yield "return"
        elif isinstance(block.exit, ir.Jump) and block.exit.target <= number:
            yield "loop"


def _roles(expr: ir.Expr) -> Iterator[tuple[str, ir.Expr]]:
    """The operands on whose value it depends whether the expression is safe."""
    if isinstance(expr, ir.Item):
        yield "pointer", expr.base
        yield "index", expr.key
    elif isinstance(expr, ir.Call):
        for argument in expr.arguments:
            yield "count" if argument.value.type.sort is Sort.INTEGER else "argument", argument.value
    elif isinstance(expr, ir.Operation) and expr.operands:
        if expr.op in _SECOND_OPERAND:
            yield _SECOND_OPERAND[expr.op], expr.operands[-1]
        elif expr.op in _EITHER_OPERAND:
            yield _EITHER_OPERAND[expr.op], expr
        elif expr.op in (Op.CONVERT, Op.CAST):
            old, new = expr.operands[0].type, expr.type
            if old.sort is new.sort is Sort.INTEGER and ((new.size or 8) < (old.size or 0) or old.signed != new.signed):
                yield "narrowing", expr.operands[0]


def _store(assignment: ir.Assign) -> str:
    if isinstance(assignment.value, ir.Call):
        return "kept result"
    return f"{'update' if assignment.updates else 'store'} of {type(assignment.target).__name__.lower()}"


def _assign(assignment: ir.Assign, origins: dict[str, str], tested: set[str]) -> None:
    target, sources = _name(assignment.target), [name for name, _ in _places(assignment.value)]
    if isinstance(assignment.value, ir.Call):
        origins[target] = "result"
        tested.discard(target)
    elif not assignment.updates:
        origins[target] = origins.get(sources[0], "local") if sources else "local"
        (tested.add if tested.issuperset(sources) else tested.discard)(target)


def _tests(function: ir.Function, branch: ir.Branch) -> Iterator[str]:
    operations = [expr.op for expr in ir.walk(branch.test) if isinstance(expr, ir.Operation)]
    kind = "range" if set(operations) & _COMPARISONS else "equality" if Op.EQUAL in operations else "truth"
    yield f"{kind} test"
    if any(op in _EITHER_OPERAND or op is Op.DIVIDE for op in operations):
        yield "test of arithmetic"
    if any(isinstance(function.blocks[way].exit, ir.Return | ir.Raise) for way in (branch.then, branch.otherwise)):
        yield f"{kind} guard"


def _places(expr: ir.Expr) -> Iterator[tuple[str, ir.Expr]]:
    """The variables and fields whose values it is made of."""
    if name := _name(expr):
        yield name, expr
    elif isinstance(expr, ir.Operation) and expr.op is not Op.ADDRESS:
        for operand in expr.operands:
            yield from _places(operand)


def _name(expr: ir.Expr) -> str:
    match expr:
        case ir.Local():
            return expr.name
        case ir.Global():  # a name in capitals is a constant of a header that the tree may lack
            return "" if expr.variable.name.isupper() else expr.variable.name
        case ir.Attribute():
            return f"{_name(expr.base)}.{expr.name}"
        case ir.Item():
            return f"{_name(expr.base)}[]"
    return ""
