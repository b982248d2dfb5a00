"""Memory is a set of blocks. A record's member is a block of its own, so that it has its own bounds."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.machine.linear import LONGEST, ZERO, Freedom, Linear, Range, Symbol, free, tick
from vulnagent.analysis.taint import Site, Taints
from vulnagent.analysis.types import Type
from vulnagent.analysis.values import UNKNOWN, Value, unknown

if TYPE_CHECKING:
    from vulnagent.analysis.machine.extents import Extent

_HIGHEST_ADDRESS = 1 << 47


class Storage(Enum):
    STACK = auto()
    HEAP = auto()
    HANDLE = auto()
    """A file or a socket."""
    GLOBAL = auto()
    CONSTANT = auto()
    INPUT = auto()
    """Text that the program is handed."""
    FOREIGN = auto()
    """Made by code that we did not run."""
    NULL = auto()


class Fill(Enum):
    UNSET = auto()
    ZERO = auto()
    UNKNOWN = auto()
    ARGUMENTS = auto()
    """Pointers to input texts."""
    CALLERS = auto()
    """A structure from a library's caller. The library keeps its members in order, and only its bytes are input."""


class Backing:
    """What a block holds wherever no path has written. It gives the same symbol to every path that asks."""

    __slots__ = ("fill", "reads", "serial", "taints")

    def __init__(self, fill: Fill = Fill.UNKNOWN, taints: Taints = ()) -> None:
        self.fill = fill
        self.taints = taints
        self.serial = tick()
        self.reads: dict[tuple[Block, Linear], Cell] = {}


UNSET, ZEROED = Backing(Fill.UNSET), Backing(Fill.ZERO)


class Cell(NamedTuple):
    value: Linear
    size: int


class Contents(NamedTuple):
    """What a block holds on one path. Offsets are in bytes."""

    backing: Backing
    cells: dict[Linear, Cell] = {}  # noqa: RUF012 (never changed in place)
    text: Value = UNKNOWN
    """Its known text and its taints."""
    filled: Linear = ZERO
    """No terminator comes before this."""
    stop: Linear | None = None
    """The first terminator is here, or earlier."""
    end: Linear | None = None
    """The last one that we know of."""
    padded: bool = False
    """From `end` on, all is zero."""
    unit: int = 1
    """The size of its characters."""
    unterminated: Site | None = None
    """The call that filled it and left no terminator."""


def terminated(backing: Backing, length: Linear, text: Value, unit: int = 1) -> Contents:
    return Contents(backing, text=text, filled=length, stop=length, end=length, unit=unit)


class Block:
    parent: Block | None = None
    offset: Linear | None = None
    """In its parent, if that is known."""
    preset: Contents | None = None
    """What it holds until a path writes to it."""
    family = ""
    """Only a release of the same family fits it."""
    maker = ""
    """The library call that made it."""
    may_fail = False
    """That call gives null if memory runs out or if it finds nothing."""
    manager: ir.Module | None = None
    """The model of the container that it belongs to."""
    is_counted = False
    """A loop has worked out its size, and so most likely goes with another that fills it."""
    is_doubtful = False
    """It is a null that comes about only on some assumption."""
    ends_search = False
    """It is the null that a function returns after a loop has found nothing."""
    extent: Extent | None = None
    """For an argument of unknown size: the length that came with it."""
    holder: Block | None = None
    """The member that its address was first read from."""
    argument: int | None = None
    """The parameter of the run's function through which it is reached."""
    depth = 0
    """Of the frame that it lives in."""
    layout: Type | None = None
    is_punned = False
    """It is seen under several layouts, so an unwritten part may have been written under another name."""
    code: ir.Define | ir.Import | None = None
    variable: ir.Variable | None = None
    secret: Taints = ()
    lent_to: frozenset[str] = frozenset()

    def __init__(
        self,
        storage: Storage,
        backing: Backing,
        name: str = "",
        site: Site | None = None,
        size: Linear | None = None,
        address: Symbol | None = None,
    ) -> None:
        self.storage = storage
        self.backing = backing
        self.name = name
        self.site = site
        self.size = size
        self.address = address or Symbol(1, _HIGHEST_ADDRESS)
        self.address.block = self
        self.pointer = self.address.value
        self.root = self
        self.members: dict[Hashable, Block] = {}

    def __repr__(self) -> str:
        return f"Block({self.name or self.address}, {self.storage.name})"

    def lineage(self) -> Iterator[Block]:
        """Itself, then the records around it."""
        block: Block | None = self
        while block:
            yield block
            block = block.parent

    def parts(self) -> list[Block]:
        """Itself and all that is inside it."""
        found = [self]
        for block in found:
            found += block.members.values()
        return found


def nullable() -> Symbol:
    return Symbol(0, _HIGHEST_ADDRESS)


def null(site: Site) -> Block:
    """A null pointer that remembers where it came from."""
    return Block(Storage.NULL, UNSET, site=site, address=Symbol(0, 0))


def foreign(address: Symbol) -> Block:
    return Block(Storage.FOREIGN, Backing(), address=address)


def input_text(
    taints: Taints, site: Site | None, unit: int = 1, address: Symbol | None = None, limits: Range = (0, LONGEST)
) -> Block:
    length = free(*limits, Freedom.MEASURE, taints).value.times(unit)
    block = Block(Storage.INPUT, Backing(taints=taints), site=site, size=length.shifted(unit), address=address)
    block.preset = terminated(block.backing, length, unknown(taints), unit)
    return block


def base_of(value: Linear) -> Block | None:
    for symbol, coefficient in value.terms:
        if symbol.block and coefficient == 1:
            return symbol.block
    return None


def split(pointer: Linear) -> tuple[Block | None, Linear]:
    """A block and an offset. A number of unknown type becomes an address by being used as one."""
    block = base_of(pointer)
    if block is None:
        symbol = next((s for s, coefficient in pointer.terms if coefficient == 1 and s.is_untyped), None)
        if symbol is None:
            return None, pointer
        block = foreign(symbol)
    if len(pointer.terms) == 1:
        return block, Linear(pointer.constant)
    return block, Linear(pointer.constant, tuple([term for term in pointer.terms if term[0] is not block.address]))
