"""Buffers of unknown origin that come with their length: in the next parameter, or in a member beside them.

Nothing says that the two belong together but their names, so a length is held against a function only once the function
has tested it, and so shown that it may be anything.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.machine.blocks import base_of
from vulnagent.analysis.machine.linear import ZERO, Linear, Symbol, at_most
from vulnagent.analysis.types import Sort, Type

if TYPE_CHECKING:
    from vulnagent.analysis.machine.state import State

_LENGTH = re.compile(r"(?i)(?:m_)?(.*?)_?(length|len|size|sz|left|remaining|nbytes|^n)_?")
_END = re.compile(r"(?i)(.*_)?(p?end|endp|ep|limit)")
_OF_ANY_BUFFER = {"", "buf", "buffer", "data", "in", "input"}
_FACTORS = {"nmemb", "nitems", "count", "n", "num"}
_COUNT = "count"
_ROOM = re.compile(r"(?i)cap|alloc|max|room")


class Extent(NamedTuple):
    size: Linear
    symbol: Symbol
    name: str
    may_be_terminated: bool
    """It is the length of a text, which may well have a terminator after it."""


def points_to_bytes(of: Type) -> bool:
    return of.sort is Sort.POINTER and of.target is not None and (of.target.size == 1 or of.target.sort is Sort.VOID)


@cache
def is_length(name: str) -> bool:
    return name == _COUNT or bool(_LENGTH.fullmatch(name))


def _measures(length: str, pointer: str) -> bool:
    match = _LENGTH.fullmatch(length)
    stem = match[1].lower() if match else None
    return stem is not None and (stem in _OF_ANY_BUFFER or pointer.lower().startswith(stem))


def _is_text_length(pointer: Type, name: str) -> bool:
    return bool(pointer.target and pointer.target.signed) and not name.lower().endswith(("size", "sz"))


def is_end(parameters: Sequence[ir.Parameter], index: int) -> bool:
    """Whether the parameter says where the buffer before it ends."""
    pair = parameters[index - 1 : index + 1] if 0 < index < len(parameters) else ()
    return bool(pair) and all(points_to_bytes(each.type) for each in pair) and bool(_END.fullmatch(pair[1].name))


def pair_arguments(state: State, parameters: Sequence[ir.Parameter], arguments: Sequence[Linear]) -> None:
    for index, (pointer, length) in enumerate(pairwise(parameters)):
        block, symbol = base_of(arguments[index]), arguments[index + 1].symbol
        if not (block and symbol and points_to_bytes(pointer.type)) or block.size:
            continue
        is_factor = any(each.name in _FACTORS for each in parameters[index + 2 : index + 3])
        if is_end(parameters, index + 1):
            size = symbol.value.minus(block.pointer)
            state.known.assume(at_most(ZERO, size))
        elif length.type.sort is Sort.INTEGER and _measures(length.name, pointer.name) and not is_factor:
            size = symbol.value
        else:
            continue
        symbol.is_presumed = True
        is_promised = bool(block.backing.taints)  # a library's caller owes no more than the length says
        block.extent = Extent(size, symbol, length.name, _is_text_length(pointer.type, length.name) and not is_promised)


@lru_cache(maxsize=4096)
def length_member(record: Type, name: str) -> tuple[str, int, bool] | None:
    """The member that measures this one, the bytes that it counts in, and whether it is a text's length."""
    pointers = {each: member.type for each, member in record.members.items() if member.type.sort is Sort.POINTER}
    numbers = [each for each, member in record.members.items() if member.type.sort is Sort.INTEGER]
    if name not in pointers:
        return None
    if len(pointers) == 1 and _COUNT in numbers and (element := pointers[name].target) and element.size:
        return _COUNT, element.size, False
    # With two lengths, one is most likely how much is in use, and the other how much there is room for.
    lengths = [each for each in numbers if _measures(each, name)]
    if not points_to_bytes(pointers[name]) or len(lengths) != 1 or any(map(_ROOM.search, numbers)):
        return None
    is_paired = sum(map(points_to_bytes, pointers.values())) == 1 or lengths[0].lower().startswith(name.lower())
    return (lengths[0], 1, _is_text_length(pointers[name], lengths[0])) if is_paired else None
