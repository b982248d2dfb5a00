"""The lowered files of a scan, and how their imports link them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.knowledge.catalogue import family_of

_FUNCTIONS_PER_FILE = 12
_BLOCKS_PER_FUNCTION = 3


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """Something that can be imported: a file, or a folder of them. A linker makes one object for each."""

    key: str
    name: str
    path: str | None
    files: Callable[[str], Sequence[str]] | None = None
    """For a package whose names are spread over files: those that may define a name."""
    member: str = ""
    """If it is one declaration and not the whole file: its name there."""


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
    modules: dict[str, Module]
    linkers: Mapping[str, Linker]
    """By language."""
    routes: list[DeclaredRoute] = field(default_factory=list)
    waiting: dict[str, Callable[[], Module | None]] = field(default_factory=dict)
    """Files that join `modules` only once something asks for them, by path."""
    template_paths: Sequence[str] = ()

    def module(self, path: str) -> Module | None:
        if (lower := self.waiting.pop(path, None)) and (module := lower()):
            self._index.add(module)
            self.modules[path] = module
        return self.modules.get(path)

    @property
    def functions(self) -> list[Function]:
        return self._index.functions

    def size(self, family: str) -> int:
        """In functions, with a guess for the files that wait."""
        return self._index.names[family].functions + _FUNCTIONS_PER_FILE * len(self.waiting)

    def stored_names(self, family: str) -> Counter[str]:
        """How many functions assign each attribute. It grows as files are opened."""
        return self._index.names[family].stored

    def definer(self, unit: Unit, name: str) -> Module | None:
        """The file of a package that defines the name."""
        known = self._index.definers
        if (unit, name) not in known:
            modules = [self.module(path) for path in unit.files(name)] if unit.files else []
            known[unit, name] = next((m for m in modules if m and name in m.body.variables), None)
        return known[unit, name]

    @cached_property
    def templates(self) -> dict[str, list[str]]:
        """Their paths, by every name that could load them: each tail of the path."""
        found: dict[str, list[str]] = {}
        for path in self.template_paths:
            parts = path.split("/")
            for start in range(len(parts)):
                found.setdefault("/".join(parts[start:]), []).append(path)
        return found

    def writers(self, owner: Module | Function, name: str) -> Sequence[Function]:
        """The functions that assign a module's variable, or the methods that assign a class's field."""
        return self._index.writers.get((owner, name), ())

    def is_mentioned(self, function: Function) -> bool:
        return function.name in self._names(function).mentioned

    def deriving_from(self, cls: Function) -> Sequence[Function]:
        """The classes that have a base of its name."""
        return tuple(self._names(cls).deriving.get(cls.name, ()))

    def implementing(self, method: Function) -> Sequence[Function]:
        """The classes that have a method of its name, with a body."""
        return tuple(self._names(method).implementing.get(method.name, ()))

    def _names(self, function: Function) -> _Names:
        return self._index.names[family_of(function.module.language)]

    @cached_property
    def _index(self) -> _Index:
        index = _Index()
        for module in self.modules.values():
            index.add(module)
        return index


class _Names:
    """What one family of languages does with names."""

    def __init__(self) -> None:
        self.functions = 0
        self.stored: Counter[str] = Counter()
        self.mentioned: set[str] = set()
        self.deriving: dict[str, list[Function]] = defaultdict(list)
        self.implementing: dict[str, list[Function]] = defaultdict(list)


class _Index:
    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.writers: dict[tuple[object, str], list[Function]] = defaultdict(list)
        self.definers: dict[tuple[Unit, str], Module | None] = {}
        self.names: dict[str, _Names] = defaultdict(_Names)

    def add(self, module: Module) -> None:
        names = self.names[family_of(module.language)]
        names.functions += len(module.functions)
        if module.dialect.shares_variables:  # a page does the work of several
            names.functions += len(module.body.blocks) // _BLOCKS_PER_FUNCTION
        self.functions += module.functions
        for function in module.functions:
            names.mentioned |= function.mentions
            for name in function.stores:
                names.stored[name] += 1
                self.writers[function.parent, name].append(function)
            for name in function.rebinds - function.variables:
                self.writers[module, name].append(function)
            for base in function.bases:
                names.deriving[getattr(base, "name", "")].append(function)
            if module.dialect.static_types and function.parent and function.kind is Kind.METHOD:
                names.implementing[function.name] += () if function.abstract else (function.parent,)
