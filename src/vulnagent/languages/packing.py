"""Pickles the IR's many small nodes as calls of their constructors, which takes half the time of the usual way."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from typing import Any

from vulnagent.analysis import ir
from vulnagent.analysis.types import UNKNOWN_TYPE

_NODES = (ir.Local, ir.Constant, ir.Attribute, ir.Call, ir.Assign, ir.Define, ir.Import, ir.Operation, ir.Collection)
_PARTS = (ir.Argument, ir.Element, ir.Block, ir.Return, ir.Parameter)


def _reducer(cls: type[Any]) -> Callable[[Any], Any]:
    positional = [field.name for field in fields(cls) if not field.kw_only]
    arguments, is_node = attrgetter(*positional), issubclass(cls, ir.Expr)

    def reduce(node: Any) -> Any:
        if is_node and node.type is not UNKNOWN_TYPE:
            return node.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
        return cls, arguments(node)

    return reduce


class _Pickler(pickle.Pickler):
    dispatch_table = {cls: _reducer(cls) for cls in (*_NODES, *_PARTS)}  # noqa: RUF012


def pack(value: object) -> memoryview:
    _Pickler(stream := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    return stream.getbuffer()
