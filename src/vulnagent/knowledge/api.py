"""An index of the library files, by dotted name."""

from __future__ import annotations

import re
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from vulnagent.knowledge.schema import Library, Row

_BRACES = re.compile(r"\{([^{}]*)\}")
_LONGEST_NAME = 8
"""Dots in an unmodelled name. Beyond this a chain of members stops growing, so that loops converge."""


def expand(names: Iterable[str]) -> Iterator[str]:
    """Spells out `a.{b,c}`."""
    for name in names:
        if braces := _BRACES.search(name):
            before, after = name[: braces.start()], name[braces.end() :]
            yield from expand(before + choice.strip() + after for choice in braces[1].split(","))
        else:
            yield name


class Api:
    """A library's module, class, instance or function. There is one object per name."""

    def __init__(self, name: str, knowledge: Knowledge) -> None:
        self.name = name
        self.calls = tuple(knowledge.calls.get(name, ()))
        self.reads = tuple(knowledge.reads.get(name, ()))
        self.known = name in knowledge.names
        self.is_notable = self.known and not name.startswith(("builtins.", "collections.", "*"))
        self.has_members = name in knowledge.owners
        self.carries_input = name in knowledge.carriers
        self._knowledge = knowledge
        self._members: dict[str, Api] = {}
        self._is_a: dict[tuple[str, ...], bool] = {}

    def __repr__(self) -> str:
        return f"Api({self.name})"

    @cached_property
    def lineage(self) -> tuple[Api, ...]:
        """Itself, then the types that it extends."""
        found = [self]
        for api in found:
            bases = map(self._knowledge.api, self._knowledge.extends.get(api.name, ()))
            found += [base for base in bases if base not in found]
        return tuple(found)

    @cached_property
    def application(self) -> Api | None:
        """The type under which handlers get at this object, if it is a whole application."""
        return next((api for api in reversed(self.lineage) if api.name in self._knowledge.applications), None)

    @cached_property
    def roles(self) -> frozenset[str]:
        """Those that hold whatever the arguments are."""
        rows = (*self.calls, *self.reads)
        return frozenset(role for row in rows if not row.when for role in row.roles)

    def member(self, name: str) -> Api:
        if (found := self._members.get(name)) is None:
            found = self._members[name] = self._find(name)
        return found

    def member_in_any_case(self, name: str) -> Api:
        spelled = (self._knowledge.by_lower_case.get(f"{api.name}.{name}".lower()) for api in self.lineage)
        return next(map(self._knowledge.api, filter(None, spelled)), None) or self.member(name)

    def is_a(self, patterns: tuple[str, ...]) -> bool:
        if (known := self._is_a.get(patterns)) is None:
            names = [api.name for api in self.lineage]
            names += [name.removeprefix("builtins.") for name in names]
            wanted = (pattern if "*" in pattern else self._knowledge.api(pattern).name for pattern in expand(patterns))
            known = self._is_a[patterns] = any(fnmatchcase(name, pattern) for pattern in wanted for name in names)
        return known

    def known_members(self, words: Iterable[str]) -> list[Api]:
        """Cheaper than `member` for many words, most of which name nothing."""
        return [self.member(word) for word in words if word in self._member_names]

    @cached_property
    def _member_names(self) -> set[str]:
        prefixes = [f"{api.name}." for api in self.lineage]
        return {name.removeprefix(p) for p in prefixes for name in self._knowledge.names_under(p)}

    def _find(self, name: str) -> Api:
        candidates = [self._knowledge.api(f"{api.name}.{name}") for api in self.lineage]
        fallback = candidates[0] if self.name.count(".") < _LONGEST_NAME else self
        return next((candidate for candidate in candidates if candidate.known), fallback)


class Knowledge:
    def __init__(self, libraries: Iterable[Library]) -> None:
        libraries = list(libraries)
        self.styles = {name: style for library in libraries for name, style in library.styles.items()}
        self.settings = [setting for library in libraries for setting in library.settings]
        self.calls: dict[str, list[Row]] = defaultdict(list)
        self.reads: dict[str, list[Row]] = defaultdict(list)
        self.extends: dict[str, list[str]] = defaultdict(list)
        self._aliases: dict[str, str] = {}
        self._apis: dict[str, Api] = {}

        aliases = [(name, to) for lib in libraries for key, to in lib.aliases.items() for name in expand([key])]
        for name, target in sorted(aliases, key=lambda alias: alias[0].count(".")):
            owner, dot, last = name.rpartition(".")
            self._aliases[self._canonical(owner) + dot + last] = target
        for library in libraries:
            self._index(library)

        rows = [*self.calls.items(), *self.reads.items()]
        bases = expand(base for style in self.styles.values() for base in style.bases)
        named = [*self.calls, *self.reads, *self.extends, *self._aliases, *map(self._canonical, bases)]
        self.names = {prefix for name in named for prefix in _prefixes(name)}
        self.owners = {name.rpartition(".")[0] for name in self.names} | set(self.extends)
        self.carriers = {
            name.rpartition(".")[0] for name, of in rows if any(r.source == "remote" or r.route for r in of)
        }
        self.carriers |= {name for name, of in self.extends.items() if self.carriers.intersection(of)}

        self.applications = set(expand(name for library in libraries for name in library.applications))
        self.untyped = self.api("*")
        """Stands for a value whose type we do not know."""
        self.injectors = {self.api(name) for style in self.styles.values() for name in expand(style.injectors)}

    def api(self, name: str) -> Api:
        if (found := self._apis.get(name)) is None:
            canonical = self._canonical(name)
            found = self._apis.get(canonical) or Api(canonical, self)
            self._apis[name] = self._apis[canonical] = found
        return found

    def packages(self, modules: Iterable[str]) -> set[str]:
        """The libraries that these imports bring in, by the first word of the names in their rows."""
        return {self.api(module).name.partition(".")[0] for module in modules if module.lstrip("@")[:1].isidentifier()}

    @cached_property
    def by_lower_case(self) -> dict[str, str]:
        return {name.lower(): name for name in self.calls}

    @cached_property
    def handles(self) -> set[str]:
        """The families of resources that are opened, and not allocated."""
        effects = (row.memory for rows in self.calls.values() for row in rows if row.memory)
        return {effect.family for effect in effects if effect.does == "open"}

    @cached_property
    def registrars(self) -> dict[str, list[Api]]:
        """The methods that register routes, by their last word."""
        found = defaultdict(list)
        for name, rows in list(self.calls.items()):
            if any(row.route for row in rows):
                found[name.rpartition(".")[2]].append(self.api(name))
        return dict(found)

    def names_under(self, prefix: str) -> list[str]:
        ordered = self._ordered_names
        return ordered[bisect_left(ordered, prefix) : bisect_left(ordered, prefix + chr(sys.maxunicode))]

    @cached_property
    def _ordered_names(self) -> list[str]:
        return sorted(self.names)

    def spellings(self, name: str) -> set[str]:
        """The last words under which code can mention this name."""
        return {each.rpartition(".")[2] for each in (name, *self._aliased.get(name, ()))}

    @cached_property
    def _aliased(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for alias, target in self._aliases.items():
            found[target].append(alias)
        return found

    def _index(self, library: Library) -> None:
        for key, bases in library.extends.items():
            for name in expand([key]):
                self.extends[self._canonical(name)] += expand(bases)
        for row in library.rows:
            for name in expand(row.call or row.read):
                (self.calls if row.call else self.reads)[self._canonical(name)].append(row)

    def _canonical(self, name: str) -> str:
        resolved = ""
        for word in name.split("."):
            resolved = f"{resolved}.{word}" if resolved else word
            resolved = self._aliases.get(resolved, resolved)
        return resolved


def _prefixes(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]
