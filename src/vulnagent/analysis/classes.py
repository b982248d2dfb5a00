"""The project's class hierarchy."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from vulnagent.analysis.ir import Expr, Function, Kind
from vulnagent.analysis.program import Program
from vulnagent.analysis.values import Atom, Value
from vulnagent.knowledge.api import Api

Ancestor = Function | Api

_DOUBLE = re.compile(r"(^|[/_])(tests?|mocks?|fakes?)[/_.]")
"""Files of stand-ins for tests, which meet an interface and never serve a request."""


def is_class(atom: Atom) -> bool:
    return type(atom) is Function and atom.kind is Kind.CLASS


class Classes:
    def __init__(self, program: Program, evaluate: Callable[[Function, Expr], Value]) -> None:
        self._program = program
        self._evaluate = evaluate
        self._bases: dict[Function, list[Value]] = {}
        self._lineages: dict[Function, tuple[Ancestor, ...]] = {}
        self._below: dict[Function, list[Function]] = {}

    def note_bases(self, cls: Function, bases: Iterable[Value]) -> None:
        """For a class inside a function, whose bases may be that function's variables."""
        self._bases.setdefault(cls, list(bases))

    def lineage(self, cls: Function) -> tuple[Ancestor, ...]:
        """The class and its ancestors, in the order that members are looked up."""
        if cls.reopens and (whole := self.whole(cls)) is not cls:
            return self.lineage(whole)
        if cls not in self._lineages:
            self._lineages[cls] = (cls,)  # a class cannot be its own ancestor
            parts = (part for part in self._program.deriving_from(cls) if part.reopens and part is not cls)
            found: list[Ancestor] = [part for part in parts if self.whole(part) is cls]
            for base in self._bases.get(cls) or [self._evaluate(cls, expr) for expr in cls.bases]:
                for atom in base.atoms:
                    if isinstance(atom, Api):
                        found.append(atom)
                    elif isinstance(atom, Function) and is_class(atom) and atom is not cls:
                        found += self.lineage(atom)
            # A shared ancestor comes after all that derive from it.
            self._lineages[cls] = (cls, *reversed(dict.fromkeys(reversed(found))))
        return self._lineages[cls]

    def whole(self, cls: Function) -> Function:
        """The class that it reopens, or else itself."""
        atoms = self._evaluate(cls, cls.bases[0]).atoms if cls.reopens else ()
        return next((a for a in atoms if isinstance(a, Function) and is_class(a) and not a.reopens), cls)

    def own(self, cls: Function) -> list[Function]:
        """The part of the lineage that is in the project."""
        return [ancestor for ancestor in self.lineage(cls) if isinstance(ancestor, Function)]

    def libraries(self, cls: Function) -> list[Api]:
        return [ancestor for ancestor in self.lineage(cls) if isinstance(ancestor, Api)]

    def subclasses(self, cls: Function) -> list[Function]:
        """The direct ones or, where declared types always hold, all."""
        if not cls.module.dialect.static_types:
            return self._direct(cls)
        if cls not in self._below:
            found = self._below[cls] = self._fitting(cls) if cls.structural else self._direct(cls)
            for subclass in found:
                found += [other for other in self._direct(subclass) if other not in found]
        return self._below[cls]

    def _direct(self, cls: Function) -> list[Function]:
        deriving = (other for other in self._program.deriving_from(cls) if other is not cls and not other.reopens)
        return [other for other in deriving if cls in self.lineage(other)]

    def _fitting(self, interface: Function) -> list[Function]:
        """The classes that have all of its methods."""
        wanted = [f for cls in self.own(interface) for f in cls.module.functions if f.parent is cls]
        rarest = min(map(self._program.implementing, wanted), key=len, default=())
        return [
            cls
            for cls in dict.fromkeys(map(self.whole, rarest))
            if all(any(method.name in part.variables for part in self.own(cls)) for method in wanted)
            and (cls.module is interface.module or not _DOUBLE.search(cls.module.path))
        ]
