"""What the search for a value's origins asks about the program."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter.reflection import FIELD_MAP
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.probe import Probe, Prober
from vulnagent.analysis.program import Unit
from vulnagent.analysis.taint import Site
from vulnagent.analysis.threats import Threats
from vulnagent.analysis.values import OPAQUE, Const, Instance, Text, Value
from vulnagent.knowledge.api import Api
from vulnagent.pipeline.audit import Audit
from vulnagent.workflows.review import libraries
from vulnagent.workflows.review.search import OutOfSight, Unsure
from vulnagent.workflows.review.uses import Uses, arguments_for, classes_of, variable_in

_READ_FROM_FILES = {"unsafe-deserialization", "xxe", "code-injection"}
"""A file that these run may well have been uploaded."""


class Survey:
    def __init__(self, audit: Audit) -> None:
        self._analysis, self._threats = audit.analysis, Threats(audit.settings.threat_model)
        self.trusts_local_input = "local" not in self._threats.inputs
        self.prober = Prober(audit.analysis)
        self.uses = Uses(audit.analysis, audit.regions, self.prober)
        self._holders: dict[tuple[str, str], list[Function]] = {}
        self._members: dict[ir.Call, ir.Attribute] = {}

    def probe(self, function: Function) -> Probe:
        if not (probe := self.prober.run(function)).is_whole:
            raise OutOfSight(f"`{function.name}` could not be analysed to its end", Site(function, function.span))
        return probe

    def value(self, function: Function, expr: ir.Expr) -> Value:
        """Imports and defaults are no part of any run."""
        value = self.prober.run(function).value(expr)
        is_declared = function.kind is Kind.MODULE and isinstance(expr, ir.Import | ir.Local | ir.Attribute)
        return self.prober.constant(function, expr) if is_declared and not value.atoms else value

    def modules(self, function: Function, packages: Iterable[ir.Expr], name: str) -> Iterator[ir.Module]:
        """The files in which the packages keep a name."""
        program = self._analysis.program
        units = (atom for each in packages for atom in self.value(function, each).atoms if type(atom) is Unit)
        return filter(None, (program.definer(unit, name) or program.module(unit.path or "") for unit in units))

    def apis(self, function: Function, expr: ir.Expr) -> list[Api]:
        """What the expression calls, reads or names in a library."""
        if isinstance(expr, ir.Attribute):
            base = self.value(function, expr.base)
            bases = (api for cls in classes_of(base) for api in self._analysis.classes.libraries(cls))
            inherited = [member for api in bases if (member := api.member(expr.name)).reads]
            return inherited + [atom.member(expr.name) for atom in base.atoms if type(atom) is Api]
        if isinstance(expr, ir.Import) or (isinstance(expr, ir.Local) and expr.name not in function.variables):
            named = [atom for atom in self.value(function, expr).atoms if type(atom) is Api]
            builtin = self.prober.prelude(function).member(getattr(expr, "name", ""))
            return named or ([builtin] if builtin.reads else [])
        return [api for record in self.prober.records(function, expr) for api in record.apis]

    def is_lookup(self, function: Function, call: ir.Call) -> bool:
        """Whether it only picks an element of a collection, so that its first argument is no part of the result."""
        records = list(self.prober.records(function, call))
        is_method = isinstance(call.callee, ir.Attribute) and any(record.arguments.receiver for record in records)
        apis = [api for record in records for api in record.apis]
        picks = all(any(row.effect == "get" and not row.as_ for row in api.calls) for api in apis)
        return is_method and bool(apis) and picks and not any(record.callees for record in records)

    def is_of_a_library(self, function: Function, member: ir.Attribute) -> bool:
        atoms = self.value(function, member.base).atoms
        if (apis := self.apis(function, member.base)) and all(map(libraries.is_source, apis)):
            return True
        return bool(atoms) and all(
            type(a) in (Const, Text) or (type(a) is Api and a.member(member.name).known) for a in atoms
        )

    def member_by_name(self, function: Function, call: ir.Call) -> ir.Attribute | None:
        """What `getattr(owner, "name")` stands for."""
        match [each.value for each in call.arguments]:
            case [owner, ir.Constant(value=str(name)), *_] if self._has_effect(function, call, "getattr"):
                return self._members.setdefault(call, ir.Attribute(call.span, owner, name))
        return None

    def set_by_name(self, function: Function, holder: str | None) -> list[ir.Expr]:
        """What is put into members of a variable, or with None into variables, whose names the code computes."""
        if holder is None:
            calls = (n for n in self.prober.run(function).summary.calls if self._has_effect(function, n, "extract"))
            return [each.value for call in calls if isinstance(call, ir.Call) for each in call.arguments]
        found: list[ir.Expr] = []
        for node in self.uses.writes(function, holder):
            if isinstance(node, ir.Assign) and isinstance(node.target, ir.Item):
                found += [node.value] if _is_field_map(node.target.base, function) else []
            elif isinstance(node, ir.Call) and (given := [each.value for each in node.arguments]):
                if _is_field_map(getattr(node.callee, "base", node), None):
                    found += given
                elif variable_in(given[0]) == holder and self._has_effect(function, node, "setattr", "assign"):
                    found += given[1:]
        return found

    def _has_effect(self, function: Function, node: ir.Expr, *effects: str) -> bool:
        return any(row.effect in effects for record in self.prober.records(function, node) for row in record.rows)

    def vet(self, api: Api, rules: frozenset[str], site: Site, *, is_whole: bool) -> None:
        """Raises `Unsure` if the library may be a way in."""
        name, function = api.name.removeprefix("builtins."), site.function
        if is_whole and api.carries_input and api is not self.prober.prelude(function):
            raise Unsure(f"it depends on `{name}`, which may hold a request", site)
        if libraries.fetches(api) or (rules & _READ_FROM_FILES and libraries.opens_a_file(api)):
            raise OutOfSight(f"it depends on what `{name}` reads", site)
        prelude, word = self.prober.prelude(function), name.rpartition(".")[2]
        if libraries.is_described(api, self.prober.knowledge(function), function.module.language, prelude):
            return
        # A member of a library's result may be a text's, or the project's own.
        is_familiar = prelude.member("str").member(word).known or self.holders(word, (), function.module)
        if not (is_familiar and api.name.count(".") > 1):
            raise OutOfSight(f"it depends on `{name}`, which no library file describes", site)

    def vet_receiver(self, method: Function, use: ir.Expr) -> None:
        """An object's fields are followed when they are read. One that is used whole may itself be the input."""
        effects = {row.effect for api in self.apis(method, use) for row in api.calls}
        if "super" not in effects and not isinstance(use, ir.Collection):
            raise OutOfSight(f"it depends on the object that `{method.name}` is called on", Site(method, use.span))

    def is_set(self, function: Function, local: ir.Local) -> bool:
        """If not, a template's caller or an including file may supply it."""
        name, module = local.name, function.module
        if name in function.variables and function.kind is not Kind.CLASS:
            is_parameter = any(each.name == name for each in function.parameters)
            return is_parameter or name in module.imports or self._assigns(function, name)
        is_known = OPAQUE not in self.value(function, local).atoms or bool(self.apis(function, local))
        return is_known or name in module.imports or any(self._assigns(each, name) for each in module.functions)

    def _assigns(self, function: Function, name: str) -> bool:
        return any(isinstance(node, ir.Assign) for node in self.uses.writes(function, name))

    def is_changed(self, function: Function, name: str) -> bool:
        """By an assignment or by one of its own methods."""
        nodes = self.uses.writes(function, name)
        return any(not isinstance(n, ir.Call) or variable_in(getattr(n.callee, "base", n)) == name for n in nodes)

    def aliases(self, function: Function, name: str) -> list[str]:
        """The variable, and the others that hold the same object."""
        held = self.prober.run(function).summary.variables
        identity = held[name].identity if name in held else None
        return [name, *(n for n, v in held.items() if identity is not None and v.identity == identity and n != name)]

    def may_change(self, function: Function, call: ir.Call, name: str) -> bool:
        """Whether a call may put something into what it is called on, or is given."""
        given = [each.value for each in call.arguments if variable_in(each.value) == name]
        records = list(self.prober.records(function, call))
        rows = [row for record in records for row in record.rows]
        if not given:
            # What the project's own method stores is followed from the field that is read.
            is_own = bool(records) and all(record.callees and not record.apis for record in records)
            return not (is_own or any(row.sink for row in rows))
        changed = (
            each is not callee.parameters[0] or callee.kind is Kind.FUNCTION
            for callee, each in self.changed_by(function, call)
        )
        if any(row.into or row.effect in ("assign", "setattr") for row in rows) or any(changed):
            return True
        return self.is_lent(function, call, name)

    def is_lent(self, function: Function, call: ir.Call, name: str) -> bool:
        """Whether an unknown call may fill the variable, of which the analysis knows nothing."""
        given = [each.value for each in call.arguments if variable_in(each.value) == name]
        if any(record.rows or record.callees for record in self.prober.records(function, call)):
            return False
        # Of those that give a result, only those are suspected that are lent a stream, an address or a record.
        atoms = [atom for each in given for atom in self.value(function, each).atoms]
        is_lent = any(isinstance(each, ir.Operation) for each in given)
        is_lent |= any(type(atom) is Api and atom.is_notable for atom in atoms)
        is_lent |= function.module.dialect.static_types and any(type(atom) is Instance for atom in atoms)
        is_object = any(type(atom) not in (Const, Text) and atom != OPAQUE for atom in atoms)
        return is_lent or (is_object and any(call in block.body for block in function.blocks))

    def changed_by(self, function: Function, call: ir.Call) -> Iterator[tuple[Function, ir.Parameter]]:
        for summary in (callee for record in self.prober.records(function, call) for callee in record.callees):
            parameters = summary.function.parameters
            yield from ((summary.function, parameters[index]) for index in summary.changed if index < len(parameters))

    def spellings(self, function: Function, module: ir.Module, name: str) -> Iterator[str]:
        """How the function could write to a module's variable."""
        own = function.module
        if function is module.body or name not in function.variables:
            origins = filter(None, [getattr(own.imports.get(name), "base", None), *own.wildcards])
            if own is module or (self.uses.writes(function, name) and module in self.modules(own.body, origins, name)):
                yield name
        if self.uses.writes(function, f".{name}") and module in self.modules(own.body, own.imports.values(), name):
            yield f".{name}"

    def methods(self, cls: Function) -> list[Function]:
        return [f for f in cls.module.functions if f.parent is cls and f.kind is Kind.METHOD and f.parameters]

    def holders(self, name: str, family: Sequence[Function], asker: ir.Module) -> list[Function]:
        """The classes that define a member, and the functions that may write to it."""

        def is_related(function: Function) -> bool:
            owner = function if function.kind is Kind.CLASS else function.parent
            return not family or owner in family or not (owner and owner.kind is Kind.CLASS)

        if (key := (asker.language, name)) not in self._holders:
            mentioning = self.uses.mentioning(name, asker)
            self._holders[key] = [
                f for f in mentioning if self.uses.writes(f, name if f.kind is Kind.CLASS else f".{name}")
            ]
        return list(filter(is_related, self._holders[key]))

    def sets_in_sight(self, name: str, family: Sequence[Function], holders: Sequence[Function]) -> bool:
        """A record's field is filled by whoever makes the record, and a library's base class may fill any."""
        if any(each.kind is not Kind.CLASS and each.parent in family for each in holders):
            return True
        return any(each in family for each in holders) and not any(name in cls.declared for cls in family)

    def vet_callers(self, function: Function, parameter: ir.Parameter) -> Function | None:
        """Raises `Unsure` if code out of sight may call the function. Gives a class that only others construct."""
        site, is_optional = Site(function, parameter.span), parameter.default or parameter.spread
        # A call that only shares the function's name, and gives it too few arguments, is another's.
        uses = [
            use
            for use in self.uses.of(function)
            if use.is_sure or is_optional or arguments_for(use, function, parameter)
        ]
        what = f"it depends on the parameter `{parameter.name}` of `{function.qualified_name}`"
        if self._threats.exposes(function):
            raise Unsure(f"{what}, which the threat model distrusts", site)
        if entries := self._analysis.handled_by(function):
            is_sure = any(entry.registered for entry in entries)
            raise (Unsure if is_sure else OutOfSight)(f"{what}, which handles requests", site)
        if handed := next((use for use in uses if not use.call), None):
            raise OutOfSight(f"{what}, which is handed to other code", Site(handed.function, handed.node.span))
        if base := self._unknown_base(function):
            raise OutOfSight(f"{what}, which its base `{base.name}` may call", site)
        if not uses and not (
            function.parent and self.uses.is_constructor(function) and self._is_plain(function.parent)
        ):
            raise OutOfSight(f"{what}, whose callers are out of sight", site)
        return None if uses else function.parent

    def _unknown_base(self, method: Function) -> Api | None:
        """A library that no file describes, if the method may override one of its own."""
        cls, prelude = method.parent, self.prober.prelude(method)
        is_private = method.private or method.name.startswith("_") or self.uses.is_constructor(method)
        if is_private or not (cls and cls.kind is Kind.CLASS):
            return None
        knowledge, language = self.prober.knowledge(method), method.module.language
        bases = self._analysis.classes.libraries(cls)
        return next((api for api in bases if not libraries.is_described(api, knowledge, language, prelude)), None)

    def _is_plain(self, cls: Function) -> bool:
        """No framework makes it, so whoever does is the library's caller."""
        family, classes = self.uses.family(cls), self._analysis.classes
        is_handler = any(entry.cls in family for entry in self._analysis.entries)
        return not is_handler and all(api.name == "builtins.object" for c in family for api in classes.libraries(c))


def _is_field_map(expr: ir.Expr, function: Function | None) -> bool:
    """Whether its items are an object's fields. In the function's language, the object's own may be."""
    is_object = function and function.module.dialect.fields_are_items and isinstance(expr, ir.Local)
    return bool(is_object) or (isinstance(expr, ir.Attribute) and expr.name == FIELD_MAP)
