"""The project's class hierarchy."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from vulnagent.analysis.ir import Expr, Function, Kind
from vulnagent.analysis.program import Program
from vulnagent.analysis.values import Atom, Value
from vulnagent.knowledge.api import Api

Ancestor = Function | Api


def is_class(atom: Atom) -> bool:
    return type(atom) is Function and atom.kind is Kind.CLASS


class Classes:
    def __init__(self, program: Program, evaluate: Callable[[Function, Expr], Value]) -> None:
        self._program = program
        self._evaluate = evaluate
        self._bases: dict[Function, list[Value]] = {}
        self._lineages: dict[Function, tuple[Ancestor, ...]] = {}

    def note_bases(self, cls: Function, bases: Iterable[Value]) -> None:
        """For a class inside a function, whose bases may be that function's variables."""
        self._bases.setdefault(cls, list(bases))

    def lineage(self, cls: Function) -> tuple[Ancestor, ...]:
        """The class and its ancestors, in the order that members are looked up."""
        if cls not in self._lineages:
            self._lineages[cls] = (cls,)  # a class cannot be its own ancestor
            found: list[Ancestor] = []
            for base in self._bases.get(cls) or [self._evaluate(cls, expr) for expr in cls.bases]:
                for atom in base.atoms:
                    if isinstance(atom, Api):
                        found.append(atom)
                    elif isinstance(atom, Function) and is_class(atom) and atom is not cls:
                        found += self.lineage(atom)
            # A shared ancestor comes after all that derive from it.
            self._lineages[cls] = (cls, *reversed(dict.fromkeys(reversed(found))))
        return self._lineages[cls]

    def own(self, cls: Function) -> list[Function]:
        """The part of the lineage that is in the project."""
        return [ancestor for ancestor in self.lineage(cls) if isinstance(ancestor, Function)]

    def libraries(self, cls: Function) -> list[Api]:
        return [ancestor for ancestor in self.lineage(cls) if isinstance(ancestor, Api)]

    def subclasses(self, cls: Function) -> list[Function]:
        """The direct ones, found through the classes that mention its name."""
        deriving = self._program.deriving_from(cls.name)
        return [other for other in deriving if other is not cls and cls in self.lineage(other)]
