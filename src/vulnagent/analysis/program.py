"""The lowered files of a scan, and how their imports link them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from vulnagent.analysis.ir import Function, Module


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
    protocols: dict[str, str]
    """The methods through which a class takes part in `call`, `enter`, `each`, `[]`, `[]=` and `text`,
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

    def functions(self) -> Iterator[Function]:
        for module in self.modules.values():
            yield from module.functions
