"""Which functions a file lets others call: what it exports, and what can be reached through that."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Set

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function, Kind

_Values = dict[str, list[ir.Expr]]


def mark_public(module: ir.Module, exported: Iterable[str]) -> None:
    """Before, `private` says of a method only what its class makes of it."""
    offered = {f for f in module.functions if f.parent and f.parent.kind is Kind.CLASS and not f.private}
    for function in offered:
        function.private = True
    held = {module.body: _values(module.body)}
    own = module.body.variables | module.imports.keys()
    names = [name for name, values in held[module.body].items() if name in exported or _is_global(name, values, own)]
    pending = [(module.body, value) for name in names for value in held[module.body][name]]
    seen: set[ir.Expr] = set()
    while pending:
        holder, value = pending.pop()
        if value in seen:
            continue
        seen.add(value)
        if isinstance(value, ir.Local):
            owner = holder if value.name in holder.variables else module.body
            pending += ((owner, each) for each in held[owner].get(value.name, ()))
        elif not isinstance(value, ir.Define):
            pending += ((holder, part) for part in _parts(value))
        elif (function := value.definition) not in held:
            function.private, held[function] = False, _values(function)
            pending += ((function, result) for result in _results(function))
            for member in (f for f in module.functions if f.parent is function) if function.kind is Kind.CLASS else ():
                if member in offered or member.name == "constructor":
                    pending.append((function, ir.Define(member.span, member)))
            pending += ((function, each) for each in held[function].get("this", ()) if isinstance(each, ir.Define))


def _is_global(name: str, values: list[ir.Expr], own: Set[str]) -> bool:
    """What is added to `window` or to `jQuery` or to a module, under any name, is there for every script."""
    first = values[0] if values else None
    return name not in own or isinstance(first, ir.Import) or (isinstance(first, ir.Local) and first.name not in own)


def _values(function: Function) -> _Values:
    """What is assigned to each variable, or to a member of it. The global object has an empty name."""
    found: _Values = defaultdict(list)
    pending = [root for block in function.blocks for root in block.body]
    for step in pending:
        if isinstance(step, ir.Operation) and step.op is ir.Op.THEN:
            pending += step.operands
        elif isinstance(step, ir.Assign):
            pending.append(step.value)
            target, is_private = step.target, False
            while isinstance(target, ir.Attribute | ir.Item):
                target, is_private = target.base, is_private or getattr(target, "name", "").startswith("_")
            found[getattr(target, "name", "")] += () if is_private else (step.value,)
    return found


def _results(function: Function) -> list[ir.Expr]:
    exits = (block.exit for block in function.blocks)
    given = (how.value for how in exits if isinstance(how, ir.Return) and how.value)
    return [value for value in given if isinstance(value, ir.Define | ir.Local | ir.Collection)]


def _parts(value: ir.Expr) -> Iterable[ir.Expr]:
    """A call may wrap a function or make an instance. What it only uses, such as a helper, is not given away."""
    if isinstance(value, ir.Call):
        is_made = isinstance(value.callee, ir.Define) or getattr(value.callee, "name", "")[:1].isupper()
        wrapped = (each.value for each in value.arguments if isinstance(each.value, ir.Define | ir.Local))
        return (*([value.callee] if is_made else []), *wrapped)
    return () if isinstance(value, ir.Attribute | ir.Item) else ir.children(value)
