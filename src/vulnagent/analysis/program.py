"""The lowered files of a scan, and how their imports link them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from vulnagent.analysis.ir import Function, Module

_FUNCTIONS_PER_FILE = 12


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

    @property
    def size(self) -> int:
        """In functions, with a guess for the files that wait."""
        return len(self.functions) + _FUNCTIONS_PER_FILE * len(self.waiting)

    @property
    def stored_names(self) -> Counter[str]:
        """How many functions assign each attribute."""
        return self._index.stored_names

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
        return function.name in self._index.mentioned

    def deriving_from(self, name: str) -> Sequence[Function]:
        """The classes that have a base of this name."""
        return tuple(self._index.deriving.get(name, ()))

    @cached_property
    def _index(self) -> _Index:
        index = _Index()
        for module in self.modules.values():
            index.add(module)
        return index


class _Index:
    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.stored_names: Counter[str] = Counter()
        self.writers: dict[tuple[object, str], list[Function]] = defaultdict(list)
        self.deriving: dict[str, list[Function]] = defaultdict(list)
        self.mentioned: set[str] = set()

    def add(self, module: Module) -> None:
        self.functions += module.functions
        for function in module.functions:
            self.mentioned |= function.mentions
            for name in function.stores:
                self.stored_names[name] += 1
                self.writers[function.parent, name].append(function)
            for name in function.rebinds - function.variables:
                self.writers[module, name].append(function)
            for base in function.bases:
                self.deriving[getattr(base, "name", "")].append(function)
