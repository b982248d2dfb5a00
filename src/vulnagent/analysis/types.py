"""The static types of languages that lay values out in memory."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple


class Sort(Enum):
    INTEGER = "integer"
    """Characters, booleans and enumerations too."""
    REAL = "real"
    POINTER = "pointer"
    ARRAY = "array"
    RECORD = "record"
    FUNCTION = "function"
    VOID = "void"
    UNKNOWN = "unknown"
    """A name that nothing in the tree defines."""


class Member(NamedTuple):
    type: Type
    offset: int | None
    """In bytes. None after a member of unknown size."""


@dataclass(slots=True, eq=False)
class Type:
    sort: Sort
    name: str
    """As a report should spell it."""
    size: int | None = None
    """In bytes. None if it, or a part of it, is not known."""
    signed: bool = False
    target: Type | None = field(default=None, repr=False)
    """What a pointer points to, an array's element, or a function's result."""
    members: dict[str, Member] = field(default_factory=dict, repr=False)
    """A record's, in order, with those of its bases and of its anonymous parts."""
    overlaps: bool = False
    """The members share their storage."""
    is_enumeration: bool = False

    @property
    def is_aggregate(self) -> bool:
        return self.sort is Sort.ARRAY or self.sort is Sort.RECORD


UNKNOWN_TYPE = Type(Sort.UNKNOWN, "?")
