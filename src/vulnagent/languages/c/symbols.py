"""What a name can stand for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tree_sitter import Node

from vulnagent.analysis.ir import Function, Variable
from vulnagent.languages.c.datatypes import CType

if TYPE_CHECKING:
    from vulnagent.languages.c.scopes import Scope, Unit
    from vulnagent.languages.cpp.model import Class


class Symbol:
    __slots__ = ()


@dataclass(slots=True, eq=False)
class TypeName(Symbol):
    type: CType


@dataclass(slots=True, eq=False)
class Enumerator(Symbol):
    value: int | None
    type: CType


@dataclass(slots=True, eq=False)
class Automatic(Symbol):
    """A parameter or a local variable."""

    name: str
    """Unique in its function."""
    type: CType
    value: int | None = None
    """If it is an integer constant."""
    size: str | None = None
    """The temporary that holds the size of an array of variable length."""


@dataclass(slots=True, eq=False)
class Static(Symbol):
    variable: Variable


@dataclass(slots=True, eq=False)
class External(Symbol):
    """A variable that is only declared. Each file that uses it links it for itself."""

    name: str
    type: CType


@dataclass(slots=True, eq=False)
class Routine(Symbol):
    """A function, declared or defined."""

    name: str
    type: CType
    scope: Scope = field(repr=False)
    node: Node | None = field(default=None, repr=False)
    words: frozenset[str] = frozenset()
    """Such as `static`, `virtual` and `noreturn`."""
    has_body: bool = False
    function: Function | None = None
    """Made when it is first needed."""
    owner: Class | None = field(default=None, repr=False)
    definition: Routine | None = field(default=None, repr=False)
    """The one that defines it, if that stands elsewhere."""


class Entry:
    """A declaration, which is read when its name is first used. Files may use each other's names in any order."""

    __slots__ = ("_read", "_symbol", "defines", "private", "unit")

    def __init__(
        self, unit: Unit, read: Callable[[], Symbol | None], *, defines: bool = False, private: bool = False
    ) -> None:
        self.unit = unit
        self.defines = defines
        """It gives a function its body, or a variable its storage."""
        self.private = private
        self._read: Callable[[], Symbol | None] | None = read
        self._symbol: Symbol | None = None

    @property
    def symbol(self) -> Symbol | None:
        """None while it is being read, so a declaration never finds itself."""
        if self._read:
            read, self._read = self._read, None
            self._symbol = read()
        return self._symbol
