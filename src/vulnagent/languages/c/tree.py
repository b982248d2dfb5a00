"""The declarations of all files, and which of them a file's name means."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from vulnagent.analysis.ir import Expr, Module, Variable
from vulnagent.analysis.types import Sort
from vulnagent.languages.c.datatypes import UNKNOWN, CType
from vulnagent.languages.c.scopes import TAG, Unit
from vulnagent.languages.c.symbols import Entry, Symbol

if TYPE_CHECKING:
    from vulnagent.languages.cpp.model import Template

_SOURCE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++")


class Tree:
    def __init__(self) -> None:
        self.units: dict[str, list[Unit]] = {}
        """By path, the natural configuration first."""
        self.library: dict[str, list[Entry]] = {}
        """What the prelude and the models declare."""
        self.programs: set[str] = set()
        """The files that define `main`."""
        self.directives: dict[str, dict[str, list[str]]] = {}
        """For each namespace and file, the namespaces that `using` opens there."""
        self.outside: dict[tuple[str, str], list[Template]] = {}
        """Members of templates that are defined outside their class, by its name and theirs."""
        self.namespaces: set[str] = set()
        self.later: list[tuple[Module, Callable[[], object]]] = []
        """Work that must be done before the analysis sees what has been lowered."""
        self._declarers: dict[str, dict[str, list[Entry]]] = {}
        self._definitions: dict[str, list[Entry]] = {}
        self._unknown_types: dict[str, CType] = {}
        self._outside: dict[str, Variable] = {}

    def declare(self, unit: Unit, name: str, entry: Entry) -> None:
        if unit.module.is_model:
            self.library.setdefault(name, []).append(entry)
            return
        unit.names.setdefault(name, []).append(entry)
        unit.found.pop(name, None)
        if entry.unit is unit:
            self._declarers.setdefault(name, {}).setdefault(unit.path, []).append(entry)
            if entry.defines and not entry.private:
                self._definitions.setdefault(name, []).append(entry)
            if entry.defines and name == "main":
                self.programs.add(unit.path)

    def entries(self, unit: Unit, name: str) -> Sequence[Entry]:
        """The declarations that a file sees, the nearest first."""
        found = unit.found.get(name)
        if found is None:
            found = unit.found[name] = self._visible(unit, name)
        return found

    def symbols(self, unit: Unit, name: str) -> list[Symbol]:
        return [symbol for entry in self.entries(unit, name) if (symbol := entry.symbol)]

    def library_symbols(self, name: str) -> list[Symbol]:
        entries = self.library.get(name) or self.library.get(TAG + name, [])
        return [symbol for entry in entries if (symbol := entry.symbol)]

    def _visible(self, unit: Unit, name: str) -> Sequence[Entry]:
        library = self.library.get(name, [])
        declarers = self._declarers.get(name)
        if not declarers or unit.module.is_model:
            return library
        found = list(unit.names.get(name) or declarers.get(unit.path, []))
        both: list[Collection[str]] = [declarers, unit.includes]
        fewer, more = sorted(both, key=len)
        for path in sorted(
            (path for path in fewer if path in more and path != unit.path), key=unit.includes.__getitem__
        ):
            found += declarers[path]
        if found or library:
            return [*found, *library]
        # A header may rest on what its includer has read, and an include may not have been found.
        headers = [path for path in declarers if not path.endswith(_SOURCE_SUFFIXES)]
        if not headers and name.rpartition("::")[2].startswith(TAG) and len(declarers) == 1:
            headers = list(declarers)
        nearest = _nearest(unit.path, headers)
        return declarers[nearest[0]] if len(nearest) == 1 else ()

    def variants(self, unit: Unit, name: str) -> list[Entry]:
        """The declarations of a name in the file's other configurations."""
        return [entry for entry in self._declarers.get(name, {}).get(unit.path, ()) if entry.unit is not unit]

    def definition(self, unit: Unit, name: str, fits: Callable[[Entry], bool] = lambda _: True) -> Entry | None:
        """What a function's or a variable's name links to."""
        visible = self.entries(unit, name)
        candidates = [*unit.names.get(name, ()), *self.variants(unit, name), *visible]
        if found := next((entry for entry in candidates if entry.defines and fits(entry)), None):
            return found
        # A stand-in for `malloc` in some other file says less than the library's description.
        if visible and all(entry.unit.module.is_model for entry in visible):
            return None
        by_path: dict[str, Entry] = {}
        for entry in self._definitions.get(name, ()):
            if self.may_link(unit.path, entry.unit.path) and fits(entry):
                by_path.setdefault(entry.unit.path, entry)
        chosen = self.choose(unit.path, list(by_path))
        return by_path[chosen] if chosen else None

    def is_defined(self, name: str) -> bool:
        return name in self._definitions

    def may_link(self, path: str, other: str) -> bool:
        return path == other or path not in self.programs or other not in self.programs

    def choose(self, path: str, rivals: list[str]) -> str | None:
        """Among the files that define one name. A tie stays open unless the files' own names settle it."""
        nearest = _nearest(path, rivals)
        nearest = [rival for rival in nearest if rival not in self.programs] or nearest
        if len(nearest) > 1:
            shared = {rival: _shared(path, rival) for rival in nearest}
            longest = max(shared.values())
            nearest = [rival for rival in nearest if shared[rival] == longest]
        return nearest[0] if len(nearest) == 1 else None

    def unknown_type(self, name: str, sort: Sort = Sort.UNKNOWN) -> CType:
        if name not in self._unknown_types:
            self._unknown_types[name] = CType(sort, name)
        return self._unknown_types[name]

    def outside_variable(self, name: str, type: CType = UNKNOWN) -> Variable:
        if name not in self._outside:
            self._outside[name] = Variable(name, type)
        return self._outside[name]

    def literal(self, module: Module, value: Expr) -> Variable:
        """The storage of a compound literal outside any function."""
        module.globals.append(Variable(f"%literal {len(module.globals)}", value.type, module, value.span, value))
        return module.globals[-1]

    def settle(self) -> None:
        while self.later:
            module, work = self.later.pop()
            with tolerating(module, 0, "a declaration"):
                work()


@contextmanager
def tolerating(module: Module, offset: int, what: str) -> Iterator[None]:
    """One thing that the front end cannot handle must not stop a scan."""
    try:
        yield
    except Exception as error:
        reason = "it is nested too deeply" if isinstance(error, RecursionError) else f"internal error: {error!r}"
        module.warnings.append(f"{module.path}:{module.source.line_of(offset)}: {what} was not analysed: {reason}")


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    """The length of their common start."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(first), len(second)))


def _nearest(path: str, others: list[str]) -> list[str]:
    if len(others) < 2:
        return others
    folders = path.split("/")[:-1]

    def distance(other: str) -> tuple[int, int]:
        theirs = other.split("/")[:-1]
        return -_shared(folders, theirs), len(theirs)

    least = min(map(distance, others))
    return [other for other in others if distance(other) == least]
