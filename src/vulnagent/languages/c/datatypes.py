"""C's types and their layout: LP64, with a signed `char`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, cast

from vulnagent.analysis.ir import Expr
from vulnagent.analysis.types import Member, Sort, Type

if TYPE_CHECKING:
    from tree_sitter import Node

    from vulnagent.languages.c.symbols import Enumerator
    from vulnagent.languages.cpp.model import Class

POINTER_SIZE = 8


class Formal(NamedTuple):
    """A parameter, as a declaration gives it."""

    name: str
    type: CType
    node: Node | None = None
    default: Node | None = None


@dataclass(slots=True, eq=False)
class CType(Type):
    alignment: int = 1
    length: int | None = None
    """An array's."""
    fields: list[tuple[str, CType]] = field(default_factory=list, repr=False)
    """A record's parts in the order that an initialiser fills them. An anonymous part has no name."""
    formals: tuple[Formal, ...] = field(default=(), repr=False)
    variadic: bool = False
    reference: str = ""
    """`&` or `&&`, for a pointer that stands for a reference."""
    enumerators: dict[str, Enumerator] = field(default_factory=dict, repr=False)
    definition: Class | None = field(default=None, repr=False)
    pending: Callable[[], None] | None = field(default=None, repr=False)
    """Fills in a record. Records refer to each other, so each waits until its layout is needed."""
    derived: dict[str, CType] = field(default_factory=dict, repr=False)

    @property
    def inner(self) -> CType:
        return cast(CType, self.target or UNKNOWN)

    @property
    def is_number(self) -> bool:
        return self.sort is Sort.INTEGER or self.sort is Sort.REAL

    @property
    def points(self) -> bool:
        return self.sort is Sort.POINTER or self.sort is Sort.ARRAY

    @property
    def referent(self) -> CType:
        return self.inner if self.reference else self

    def complete(self) -> CType:
        if self.pending:
            fill, self.pending = self.pending, None
            fill()
        return self


def _integer(name: str, size: int, signed: bool = True) -> CType:
    return CType(Sort.INTEGER, name, size, signed, alignment=size)


UNKNOWN = CType(Sort.UNKNOWN, "?")
AUTO = CType(Sort.UNKNOWN, "auto")
VOID = CType(Sort.VOID, "void")
BOOL = _integer("bool", 1, signed=False)
CHAR = _integer("char", 1)
WIDE_CHAR = _integer("wchar_t", 4)
CHAR16 = _integer("char16_t", 2, signed=False)
CHAR32 = _integer("char32_t", 4, signed=False)
INT = _integer("int", 4)
UNSIGNED = _integer("unsigned int", 4, signed=False)
LONG = _integer("long", 8)
SIZE = _integer("unsigned long", 8, signed=False)
FLOAT = CType(Sort.REAL, "float", 4, True, alignment=4)
DOUBLE = CType(Sort.REAL, "double", 8, True, alignment=8)

BASIC = {
    basic.name: basic
    for basic in (
        *(VOID, BOOL, CHAR, WIDE_CHAR, CHAR16, CHAR32, INT, UNSIGNED, LONG, SIZE, FLOAT, DOUBLE),
        _integer("signed char", 1),
        _integer("unsigned char", 1, signed=False),
        _integer("short", 2),
        _integer("unsigned short", 2, signed=False),
        _integer("long long", 8),
        _integer("unsigned long long", 8, signed=False),
        _integer("__int128", 16),
        _integer("unsigned __int128", 16, signed=False),
        CType(Sort.REAL, "long double", 16, True, alignment=16),
    )
} | {"unsigned": UNSIGNED, "_Bool": BOOL, "__auto_type": AUTO}


def from_keywords(words: list[str]) -> CType:
    """The type that words such as `long unsigned int` name."""
    if "double" in words:
        return BASIC["long double" if "long" in words else "double"]
    name = next((word for word in ("char", "short", "__int128") if word in words), "")
    name = name or ("int", "long", "long long")[min(words.count("long") + 2 * words.count("__int64"), 2)]
    if "unsigned" in words:
        return BASIC[f"unsigned {name}"]
    return BASIC["signed char" if name == "char" and "signed" in words else name]


def type_of(expr: Expr) -> CType:
    return expr.type if isinstance(expr.type, CType) else UNKNOWN


def pointer_to(target: CType, reference: str = "") -> CType:
    target = target.referent
    mark = reference or "*"
    if mark not in target.derived:
        name = target.name + ("" if target.name.endswith("*") else " ") + mark
        target.derived[mark] = CType(
            Sort.POINTER, name, POINTER_SIZE, target=target, alignment=POINTER_SIZE, reference=reference
        )
    return target.derived[mark]


def array_of(element: CType, length: int | None) -> CType:
    each = element.complete().size
    size = None if each is None or length is None else each * length
    stem, bracket, rest = element.name.partition("[") if element.sort is Sort.ARRAY else (element.name, "", "")
    name = f"{stem}[{'' if length is None else length}]{bracket}{rest}"
    return CType(Sort.ARRAY, name, size, target=element, alignment=element.alignment, length=length)


def function_of(result: CType, formals: tuple[Formal, ...] = (), variadic: bool = False) -> CType:
    name = f"{result.name} ({', '.join(formal.type.name for formal in formals)})"
    return CType(Sort.FUNCTION, name, target=result, formals=formals, variadic=variadic)


def decayed(type: CType) -> CType:
    if type.sort is Sort.ARRAY:
        return pointer_to(type.inner)
    return pointer_to(type) if type.sort is Sort.FUNCTION else type


def promoted(type: CType) -> CType:
    return INT if type.sort is Sort.INTEGER and (type.size or 0) < 4 else type


def common(left: CType, right: CType) -> CType:
    """The usual arithmetic conversions."""
    if not (left.is_number and right.is_number):
        return UNKNOWN
    return max(promoted(left), promoted(right), key=lambda each: (each.sort is Sort.REAL, each.size, not each.signed))


def wrapped(value: int, type: Type) -> int:
    bits = 8 * (type.size or POINTER_SIZE)
    value &= (1 << bits) - 1
    return value - (1 << bits) if type.signed and value >> (bits - 1) else value


class Layout:
    """Places a record's members, one after another."""

    def __init__(self, record: CType, packed: bool = False) -> None:
        self._record = record
        self._packed = packed
        self._bits: int | None = 0

    def add(self, name: str, type: CType, width: int | None = None) -> None:
        """A record with no name lends its members. `width` is a bit-field's."""
        record, offset = self._record, self.reserve(type, width)
        if name:
            record.members[name] = Member(type, offset)
        else:
            for inner, member in type.members.items():
                known = None if offset is None or member.offset is None else offset + member.offset
                record.members.setdefault(inner, Member(member.type, known))
        if name or type.sort is Sort.RECORD:
            record.fields.append((name, type))

    def reserve(self, type: CType, width: int | None = None) -> int | None:
        size = type.complete().size
        if size is None and type.sort is Sort.ARRAY and type.length is None and type.inner.size is not None:
            size = 0
        alignment = 1 if self._packed else type.alignment
        self._record.alignment = max(self._record.alignment, alignment)
        start = 0 if self._record.overlaps else self._bits
        if start is not None and (not width or (not self._packed and start % (8 * alignment) + width > 8 * alignment)):
            start = _round_up(start, 8 * alignment)
        if start is None or size is None or self._bits is None:
            self._bits = None
        else:
            self._bits = max(self._bits, start + (8 * size if width is None else width))
        return None if start is None else start // (8 * alignment) * alignment

    def lose_track(self) -> None:
        self._bits = None

    def finish(self) -> None:
        if self._bits is not None:
            self._record.size = _round_up(self._bits, 8 * self._record.alignment) // 8


def _round_up(number: int, step: int) -> int:
    return -(-number // step) * step
