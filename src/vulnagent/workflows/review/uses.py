"""Where the program writes to a name, and where it calls a function. It errs on the side of too many."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.probe import Prober
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.values import OPAQUE, WRAPPED, Instance, Value
from vulnagent.core.region import Region
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.catalogue import family_of
from vulnagent.workflows.review import libraries

TAKE_A_RECEIVER = (Kind.METHOD, Kind.CLASS_METHOD, Kind.PROPERTY)


class Use(NamedTuple):
    function: Function
    node: ir.Expr
    call: ir.Call | None
    """None if the function is handed to other code, which calls it with whatever it likes."""
    is_sure: bool


class Uses:
    """Test code counts for nothing, as in a scan."""

    def __init__(self, analysis: Analysis, regions: Mapping[Function, Region], prober: Prober) -> None:
        self._analysis, self._regions, self._prober = analysis, regions, prober
        self._writes: dict[Function, dict[str, list[ir.Expr]]] = {}
        self._uses: dict[Function, list[Use]] = {}

    def mentioning(self, name: str, asker: ir.Module) -> list[Function]:
        """No flow crosses from one family of languages to another."""
        return self._mentions.get((family_of(asker.language), name), [])

    def writes(self, function: Function, name: str) -> list[ir.Expr]:
        """The assignments and calls that may change a variable or, with a dot in front, a field."""
        if function not in self._writes:
            found = self._writes[function] = defaultdict[str, list[ir.Expr]](list)
            for node, place in self._changes(function):
                while isinstance(place, ir.Attribute | ir.Item):
                    found["." + getattr(place, "name", "")].append(node)
                    place = place.base
                if isinstance(place, ir.Local):
                    found[place.name].append(node)
        return self._writes[function].get(name, [])

    def of(self, callee: Function) -> list[Use]:
        if callee not in self._uses:
            self._uses[callee] = list(self._find(callee))
        return self._uses[callee]

    def is_test(self, function: Function) -> bool:
        return function in self._regions and self._regions[function].is_test

    def is_constructor(self, function: Function) -> bool:
        return function.name == self._analysis.program.linkers[function.module.language].constructor

    def family(self, cls: Function) -> list[Function]:
        """All that derive from it, and their ancestors in the project, which may be mixed in beside it."""
        found = [cls]
        for each in found:
            found += (other for other in self._analysis.classes.subclasses(each) if other not in found)
        return list(dict.fromkeys(ancestor for each in found for ancestor in self._analysis.classes.own(each)))

    @cached_property
    def _mentions(self) -> dict[tuple[str, str], list[Function]]:
        found = defaultdict(list)
        for function in self._analysis.program.functions:
            if not (function.module.typed or self.is_test(function)):
                own = function.variables if function.kind is Kind.CLASS and function.blocks else ()
                renamed = (getattr(function.module.imports.get(name), "name", name) for name in function.mentions)
                for name in {*function.mentions, *function.stores, *function.rebinds, *own, *renamed}:
                    found[family_of(function.module.language), name].append(function)
        return found

    def _changes(self, function: Function) -> Iterator[tuple[ir.Expr, ir.Expr]]:
        statements = {root for block in function.blocks for root in block.body}
        for node in ir.expressions(function):
            if isinstance(node, ir.Assign):
                yield node, node.target
            elif isinstance(node, ir.Call):
                if isinstance(method := node.callee, ir.Attribute):
                    if node in statements:
                        yield from _built(node)
                    if self._fills_a_collection(function, method.name):
                        yield node, method.base
                given = (variable_in(each.value) for each in node.arguments)
                yield from ((node, ir.Local(node.span, name)) for name in given if name)

    def _fills_a_collection(self, function: Function, method: str) -> bool:
        prelude = self._prober.prelude(function)
        rows = (row for kind in ("list", "dict", "set") for row in prelude.member(kind).member(method).calls)
        return any(row.effect in _FILLING for row in rows)

    def _find(self, callee: Function) -> Iterator[Use]:
        holder, names, targets = callee.parent, {callee.name}, {callee}
        candidates = [*self._analysis.callers.get(callee, ()), *filter(None, [holder, holder and holder.parent])]
        if holder and self.is_constructor(callee):
            targets.update(cls for cls in self.family(holder) if holder in self._analysis.classes.own(cls))
            candidates += (each for each in self.mentioning(callee.name, callee.module) if each.parent in targets)
            names.update(cls.name for cls in targets)
        for name in sorted(names - {callee.name} or names):
            candidates += self.mentioning(name, callee.module)
        for function in dict.fromkeys(candidates):
            yield from self._within(function, callee, names, targets)
        yield from self._by_computed_name(callee)

    def _by_computed_name(self, callee: Function) -> Iterator[Use]:
        """As in `getattr(self, "do_" + verb)(line)`."""
        prefixes = (callee.name[: end + 1] for end, letter in enumerate(callee.name) if letter == "_" and end > 1)
        for function in (each for prefix in prefixes for each in self.mentioning(prefix, callee.module)):
            for node, record in self._prober.run(function).summary.calls.items():
                if isinstance(node, ir.Call) and any(each.function is callee for each in record.callees):
                    yield Use(function, node, node, True)

    def _within(self, function: Function, callee: Function, names: set[str], targets: set[Function]) -> Iterator[Use]:
        nodes = list(ir.expressions(function))
        parents = {child: node for node in nodes for child in ir.children(node)}
        resolved = {n for n, call in self._analysis.calls(function) if any(s.function is callee for s in call.callees)}
        for node in nodes:
            parent = parents.get(node)
            name = getattr(node, "name", "") if isinstance(node, ir.Local | ir.Attribute) else ""
            if isinstance(node, ir.Local):
                name = getattr(function.module.imports.get(name), "name", name)
            if isinstance(parent, ir.Call) and parent.callee is node:
                if parent in resolved:
                    yield Use(function, parent, parent, True)
                elif name in names and (is_sure := self._calls(function, parent, callee)) is not None:
                    yield Use(function, parent, parent, is_sure)
            elif isinstance(node, ir.Define) and node.definition in targets:
                if not self._only_names(function, node, parents):
                    yield Use(function, node, None, True)
            elif isinstance(node, ir.Constant) and node.value == callee.name and callee.kind is Kind.FUNCTION:
                if self._may_register(function, parent):
                    yield Use(function, node, None, True)
            elif name in names and not _is_only_a_name(node, parent):
                value = self._prober.run(function).value(node)
                meant = targets.intersection(value.fields.get(WRAPPED, value).atoms)
                if callee in meant and isinstance(parent, ir.Call) and self._calls_back(function, parent):
                    yield Use(function, node, parent, True)
                elif callee in meant and (alias := _alias(function, parent)):
                    names = names | {alias}
                elif callee in meant or (meant and self._may_register(function, parent)):
                    yield Use(function, node, None, True)

    def _calls(self, function: Function, call: ir.Call, callee: Function) -> bool | None:
        """True if the call surely reaches the callee, False if it only has its name, and None if it does not."""
        records = list(self._prober.records(function, call))
        reached = {summary.function for record in records for summary in record.callees}
        value = self._prober.run(function).value
        if callee in reached or callee in value(call.callee).atoms:
            return True
        if not isinstance(call.callee, ir.Attribute) or self.is_constructor(callee):
            return None if records or value(call.callee).atoms else False
        base = value(call.callee.base)
        if callee.parent and callee.parent.kind is Kind.CLASS and (classes := classes_of(base)):
            return any(callee.parent in self.family(cls) for cls in classes) or None
        is_open = any(a == OPAQUE or (type(a) is Api and not a.member(call.callee.name).known) for a in base.atoms)
        return False if is_open or not base.atoms else None

    def _calls_back(self, function: Function, taker: ir.Call) -> bool:
        """As `map` does, with what else it is given."""
        rows = [row for record in self._prober.records(function, taker) for row in record.rows]
        return any(row.effect == "filter" or (row.callback and not (row.source or row.route)) for row in rows)

    def _may_register(self, function: Function, taker: ir.Expr | None) -> bool:
        """Classes are named for many other ends, such as to test a type."""
        records = list(self._prober.records(function, taker)) if isinstance(taker, ir.Call) else None
        is_harmless = any(r.callees or any(self._is_plain(function, api) for api in r.apis) for r in records or ())
        return records is not None and not is_harmless

    def _is_plain(self, function: Function, api: Api) -> bool:
        """It is known to keep no function that it is given, to call with input."""
        knowledge, prelude = self._prober.knowledge(function), self._prober.prelude(function)
        is_known = api.name[0] != "*" and libraries.is_described(api, knowledge, function.module.language, prelude)
        return is_known and not any(row.route or row.callback for row in api.calls)

    def _only_names(self, function: Function, definition: ir.Expr, parents: Mapping[ir.Expr, ir.Expr]) -> bool:
        """Whether a definition is only given a name, under decorators that register nothing."""
        parent = parents.get(definition)
        while isinstance(parent, ir.Call) and parent.decorates:
            apis = [api for record in self._prober.records(function, parent) for api in record.apis]
            callees = any(record.callees for record in self._prober.records(function, parent))
            if not (all(self._is_plain(function, api) for api in apis) if apis else callees):
                return False
            parent = parents.get(parent)
        return isinstance(parent, ir.Assign) and isinstance(parent.target, ir.Local)


_FILLING = {"append", "extend", "insert", "put", "update", "setdefault", "absorb"}


def _built(statement: ir.Call) -> Iterator[tuple[ir.Expr, ir.Expr]]:
    """Each call in `builder.add(a).add(b)`, with the variable that the chain starts from."""
    calls: list[ir.Expr] = []
    start: ir.Expr = statement
    while isinstance(start, ir.Call) and isinstance(start.callee, ir.Attribute):
        calls.append(start)
        start = start.callee.base
    return ((call, start) for call in calls if isinstance(start, ir.Local))


def _alias(function: Function, parent: ir.Expr | None) -> str:
    """The variable that a value is put in, if no other function can read that."""
    name = parent.target.name if isinstance(parent, ir.Assign) and isinstance(parent.target, ir.Local) else ""
    is_own = name in function.variables and function.kind not in (Kind.MODULE, Kind.CLASS)
    return name if is_own and not any(name in each.captures for each in function.module.functions) else ""


def _is_only_a_name(node: ir.Expr, parent: ir.Expr | None) -> bool:
    """It is imported, assigned to, or has a member read."""
    is_imported = isinstance(getattr(node, "base", None), ir.Import) and isinstance(parent, ir.Assign)
    return is_imported or isinstance(parent, ir.Attribute) or getattr(parent, "target", None) is node


def variable_in(argument: ir.Expr) -> str:
    """The one that is passed, or whose address is."""
    if isinstance(argument, ir.Operation) and argument.op is ir.Op.ADDRESS:
        argument = argument.operands[0]
    return argument.name if isinstance(argument, ir.Local) else ""


def classes_of(value: Value) -> list[Function]:
    """The project's classes that a value is, or is an instance of."""
    found = (atom.cls if type(atom) is Instance else atom for atom in value.atoms)
    return [atom for atom in found if isinstance(atom, Function) and atom.kind is Kind.CLASS]


def arguments_for(use: Use, callee: Function, parameter: ir.Parameter) -> list[ir.Expr]:
    """Those that may be bound to it."""
    if (call := use.call) is None:
        return []
    if call is not use.node:  # it is called back
        return [part for part in ir.children(call) if part is not use.node]
    index = callee.parameters.index(parameter) - (callee.kind in TAKE_A_RECEIVER)
    first = call.arguments[0].value if call.arguments else None
    if callee.kind is Kind.METHOD and getattr(first, "name", None) == callee.parameters[0].name:
        return [each.value for each in call.arguments[1:]]  # as in `Base.method(self, x)`, or else `other.method(self)`
    found, position = [], 0
    for argument in call.arguments:
        if argument.spread:
            fits = True
        elif argument.name:
            is_placed = any(each.name == argument.name for each in callee.parameters)
            takes_the_rest = parameter.spread == "**" or not any(each.spread == "**" for each in callee.parameters)
            fits = argument.name == parameter.name if is_placed else takes_the_rest
        else:
            fits = position >= index if parameter.spread == "*" else position == index
            fits |= any(each.spread == "*" for each in call.arguments)
            position += 1
        found += [argument.value] if fits else []
    return found
