"""A function's IR as a graph with typed edges, as Devign joins syntax, control flow, data flow and order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from vulnagent.analysis import ir
from vulnagent.analysis.runtime import room_to_work
from vulnagent.core.settings import Settings
from vulnagent.evaluation.observing import lone
from vulnagent.knowledge.shelf import Shelf
from vulnagent.languages.loading import load
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.workspace.discovery import discover_in

SYNTAX, CONTROL, DATA, ORDER = EDGE_KINDS = range(4)
_MOST_NODES = 500
"""As in Devign. A larger function is cut off."""


@dataclass(slots=True)
class Graph:
    nodes: list[tuple[str, str]] = field(default_factory=lambda: [("entry", "")])
    """Each one's kind and name."""
    edges: list[tuple[int, int, int]] = field(default_factory=list)
    """Kind, from and to."""


def graph_of(text: str) -> Graph:
    tree, graph = lone(text), Graph()
    with room_to_work():
        program, _ = load(discover_in(tree, tree, Settings(), SUFFIXES), Shelf(), 1, lambda *_: None)
        for function in (function for function in program.functions if function.parent):
            _add(graph, function)
    return Graph(graph.nodes[:_MOST_NODES], [edge for edge in graph.edges if max(edge[1:]) < _MOST_NODES])


def _add(graph: Graph, function: ir.Function) -> None:
    last_use: dict[str, int] = {}
    leaves: list[int] = []

    def add(expr: ir.Expr) -> int:
        node, parts = len(graph.nodes), ir.children(expr)
        graph.nodes.append((expr.op.value if isinstance(expr, ir.Operation) else type(expr).__name__, _name(expr)))
        graph.edges += [(SYNTAX, node, add(part)) for part in parts]
        if isinstance(expr, ir.Local):
            graph.edges.append((DATA, last_use.get(expr.name, 0), node))
            last_use[expr.name] = node
        if not parts:
            leaves.append(node)
        return node

    chains = []
    for block in function.blocks:
        graph.nodes.append((type(block.exit).__name__, ""))
        chains.append([len(graph.nodes) - 1, *map(add, ir.roots(block))])
    for block, chain in zip(function.blocks, chains, strict=True):
        graph.edges += [(CONTROL, *step) for step in pairwise(chain)]
        graph.edges += [(CONTROL, chain[-1], chains[target][0]) for target in _targets(block.exit)]
    graph.edges += [(ORDER, *step) for step in pairwise(leaves)]


def _targets(exit: ir.Exit) -> Iterator[int]:
    if isinstance(exit, ir.Jump):
        yield exit.target
    elif isinstance(exit, ir.Branch):
        yield from (exit.then, exit.otherwise)


def _name(expr: ir.Expr) -> str:
    match expr:
        case ir.Local() | ir.Attribute():
            return "" if "%" in expr.name else expr.name
        case ir.Global():
            return expr.variable.name
        case ir.Import():
            return expr.module
        case ir.Constant():
            return '"' if isinstance(expr.value, str) else str(expr.value)
    return ""
