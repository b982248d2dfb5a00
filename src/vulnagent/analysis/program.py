"""The lowered files of a scan, and how their imports link them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from vulnagent.analysis.ir import Function, Kind, Module


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """Something that can be imported: a file, or a folder of them. A linker makes one object for each."""

    key: str
    name: str
    path: str | None


class Linker(Protocol):
    """What the engine must know of a language once it is lowered."""

    prelude: str
    """The library that holds the names which need no import, and the types of text and collections."""
    constructor: str
    main: str
    """The function at which a program starts, and whose parameters are its command line."""
    protocols: dict[str, str]
    """The methods through which a class takes part in `call`, `enter`, `each`, `[]`, `[]=` and `text`;
    the one that supplies a `missing` attribute;
    and the one that runs when it is `constructed` from its declared fields."""

    def find(self, importer: str, name: str) -> Unit | None: ...

    def child(self, unit: Unit, name: str) -> Unit | None: ...

    def units(self) -> list[Unit]: ...


@dataclass(frozen=True, slots=True)
class DeclaredRoute:
    """A route that a configuration file registers."""

    module: Module
    handler: str
    style: str
    path: str
    method: str
    secured: bool


@dataclass(frozen=True)
class Program:
    modules: Mapping[str, Module]
    linkers: Mapping[str, Linker]
    """By language."""
    routes: list[DeclaredRoute] = field(default_factory=list)

    @cached_property
    def functions(self) -> list[Function]:
        return [function for module in self.modules.values() for function in module.functions]

    @cached_property
    def stored_names(self) -> Counter[str]:
        """How many functions assign each attribute."""
        return Counter(name for function in self.functions for name in function.stores)

    @cached_property
    def templates(self) -> dict[str, list[Module]]:
        """By every name that could load them: each tail of the path."""
        found: dict[str, list[Module]] = {}
        for path, module in self.modules.items():
            parts = path.split("/") if module.body.kind is Kind.TEMPLATE else []
            for start in range(len(parts)):
                found.setdefault("/".join(parts[start:]), []).append(module)
        return found

    def writers(self, owner: Module | Function, name: str) -> Sequence[Function]:
        """The functions that assign a module's variable, or the methods that assign a class's field."""
        return self._writers.get((owner, name), ())

    def is_mentioned(self, function: Function) -> bool:
        return function.name in self._mentioned

    @cached_property
    def _writers(self) -> dict[tuple[object, str], list[Function]]:
        found: dict[tuple[object, str], list[Function]] = {}
        for function in self.functions:
            places: list[tuple[object, str]] = [(function.parent, name) for name in function.stores]
            for place in places + [(function.module, name) for name in function.rebinds - function.variables]:
                found.setdefault(place, []).append(function)
        return found

    @cached_property
    def _mentioned(self) -> set[str]:
        return set().union(*(function.mentions for function in self.functions))
