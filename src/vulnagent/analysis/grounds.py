"""The code that a claim rests on: its steps, the statements that concern their values, and the helpers those call."""

from __future__ import annotations

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from vulnagent.analysis import cfg, ir
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.taint import Site
from vulnagent.core.source import Span

_STRING = "|".join(rf"{quote}(?:\\.|[^{quote}\\\n])*{quote}" for quote in "\"'")
_TYPED_COMMENTS = r"//[^\n]*|/\*(?s:.*?)\*/"
_MOST_PARTS = 30


def normalised(text: str, module: ir.Module) -> str:
    """Without comments, spacing and the punctuation that formatters add. A string is matched to be kept."""
    comments = _TYPED_COMMENTS if module.typed else module.dialect.comments
    return re.sub(rf"({_STRING})|{comments}|[\s\\,()]", r"\1", text).replace("'", '"')


def digest(*parts: str, length: int = 12) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:length]


def is_heading(site: Site) -> bool:
    return site.span[0] == site.function.span[0] and site.function.kind not in (Kind.MODULE, Kind.TEMPLATE)


def of_definition(function: Function) -> list[Site]:
    """The function, with the constants and functions of its own file that it uses."""
    body = function.module.body
    found, wanted = [Site(function, function.span)], list(_free_names(function))
    seen = {function.name}
    for name in wanted:
        if name in seen or len(found) > _MOST_PARTS:
            continue
        seen.add(name)
        for root in _assignments(body, name):
            helpers = [node.definition for node in ir.walk(root) if isinstance(node, ir.Define)]
            found += [Site(helper, helper.span) for helper in helpers] or [Site(body, root.span)]
            wanted += (name for helper in helpers for name in _free_names(helper))
    return found


def definition_digest(function: Function) -> str:
    return digest(*(normalised(site.text(), function.module) for site in of_definition(function)))


def of_path(path: Iterable[Site], callees: dict[ir.Expr, list[Function]]) -> list[Site]:
    """`callees` says where calls lead, where their text does not."""
    spans: dict[Function, list[Span]] = defaultdict(list)
    for site in path:
        spans[site.function].append(site.function.span if is_heading(site) else site.span)
    found: list[Site] = []
    for function, steps in spans.items():
        roots = list(_related(function, steps))
        found += (Site(function, span) for span in sorted({*steps, *(root.span for root in roots)}))
        found += _decorators(function)
        nodes = [node for root in roots if isinstance(root, ir.Expr) for node in ir.walk(root)]
        helpers = [helper for node in nodes for helper in callees.get(node, ())]
        helpers += (node.definition for node in nodes if isinstance(node, ir.Define) and function.module.typed)
        for helper in dict.fromkeys(helpers):
            if helper not in spans and not helper.module.is_model and helper.kind is not Kind.TEMPLATE:
                found += of_definition(helper)
        body = function.module.body
        names = {node.name for node in nodes if isinstance(node, ir.Local)} - function.variables
        constants = (root for name in sorted(names) for root in _assignments(body, name) if not _defines(root))
        found += (Site(body, root.span) for root in constants)
    return list(dict.fromkeys(found))


def _related(function: Function, steps: list[Span]) -> Iterator[ir.Expr | ir.Return | ir.Raise]:
    """What comes no later than the steps and shares a name with them, and the tests that decide whether they run."""
    blocks, end = function.blocks, max(span[1] for span in steps)
    statements = [each for each in _statements(function) if each.root.span[0] < end]
    starts, ends = sorted(start for start, _ in steps), sorted(end for _, end in steps)
    # More steps start before its end than end by its start.
    own = [s for s in statements if bisect_left(starts, s.root.span[1]) > bisect_right(ends, s.root.span[0])]
    names, last = set[str]().union(*(each.names for each in own)), own[-1].block if own else 0
    own_roots = {each.root for each in own}
    leading, entrances = {last}, Counter[int]()
    for index in reversed(range(last)):
        entrances.update(following := cfg.successors(blocks[index], exceptions=False))
        leading |= set() if leading.isdisjoint(following) else {index}

    for statement in statements:
        root, branch = statement.root, blocks[statement.block].exit
        sides = (branch.then, branch.otherwise) if isinstance(branch, ir.Branch) and branch.test is root else ()
        ways_out = [side for side in sides if side not in leading]
        if len(ways_out) != 1 and names.isdisjoint(statement.names) and root not in own_roots:
            continue
        yield root
        if isinstance(root, ir.Assign) and "%" in getattr(root.target, "name", ""):
            names |= set(_names(root.target, function))
        # What a failed check does is part of the check.
        for block in (blocks[side] for side in ways_out or sides if side < last and entrances[side] == 1):
            yield from block.body
            if isinstance(block.exit, ir.Return | ir.Raise):
                yield block.exit


class _Statement(NamedTuple):
    block: int
    root: ir.Expr
    names: frozenset[str]


@lru_cache(maxsize=8)
def _statements(function: Function) -> list[_Statement]:
    roots = ((index, root) for index, block in enumerate(function.blocks) for root in ir.roots(block))
    return [_Statement(index, root, frozenset(_names(root, function))) for index, root in roots]


def _names(root: ir.Expr, function: Function) -> Iterator[str]:
    """An instance is named by nearly every statement of a method, so its fields stand in for it."""
    instance = function.parameters[0].name if function.kind is Kind.METHOD and function.parameters else None
    for node in ir.walk(root):
        if isinstance(node, ir.Local) and node.name != instance:
            yield node.name
        elif isinstance(node, ir.Attribute) and instance and getattr(node.base, "name", "") == instance:
            yield f".{node.name}"
        elif isinstance(node, ir.Global):
            yield node.variable.name


def _free_names(function: Function) -> list[str]:
    used = (node.name for node in ir.expressions(function) if isinstance(node, ir.Local))
    return [name for name in dict.fromkeys(used) if name not in function.variables]


def _assignments(body: Function, name: str) -> Iterator[ir.Assign]:
    for root in (root for block in body.blocks for root in block.body) if name in body.variables else ():
        if isinstance(root, ir.Assign) and isinstance(root.target, ir.Local) and root.target.name == name:
            yield root


def _defines(root: ir.Expr) -> bool:
    return any(isinstance(node, ir.Define) for node in ir.walk(root))


def _decorators(function: Function) -> Iterator[Site]:
    if function.parent and not function.module.typed:
        for root in _assignments(function.parent, function.name):
            nodes = list(ir.walk(root))
            if any(isinstance(node, ir.Define) and node.definition is function for node in nodes):
                yield from (Site(function.parent, n.span) for n in nodes if isinstance(n, ir.Call) and n.decorates)
