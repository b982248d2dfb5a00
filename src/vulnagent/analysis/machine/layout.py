"""What can be read off typed code without running it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from vulnagent.analysis import cfg, ir
from vulnagent.analysis.ir import Function, Op
from vulnagent.analysis.program import Program
from vulnagent.analysis.types import Sort, Type


class Layout:
    """Of one function."""

    def __init__(self, function: Function) -> None:
        self.blocks = function.blocks
        self.resident = {parameter.name for parameter in function.parameters if parameter.type.is_aggregate}
        """The variables that have an address. The others are plain values."""
        self.scrambling = _scrambling([root for block in self.blocks for root in ir.roots(block)])
        """The statements that compute a hash or a checksum, in which numbers are meant to wrap."""
        self.types: dict[str, Type] = {}
        self._reads: list[set[str]] = []
        self._writes: list[set[str]] = []
        for block in self.blocks:
            self._scan(block)
        self.loops = self._find_loops()
        """The last block of the loop at each head."""
        self.live = self._find_live()
        """The variables whose values matter on entering each block."""

    @cached_property
    def accumulators(self) -> set[str]:
        """The variables that a loop adds to, and those that are computed from them."""
        looped = {index for head, last in self.loops.items() for index in range(head, last + 1)}
        found = set[str]()
        for index, block in enumerate(self.blocks):
            for root in block.body:
                if type(root) is ir.Assign and type(root.target) is ir.Local and root.target.type.sort is Sort.INTEGER:
                    is_derived = any(type(node) is ir.Local and node.name in found for node in ir.walk(root.value))
                    found.update([root.target.name] if is_derived or (root.updates and index in looped) else ())
        return found

    def _scan(self, block: ir.Block) -> None:
        reads, writes = set[str](), set[str]()
        for root in ir.roots(block):
            target = _overwritten(root)
            for node in ir.walk(root):
                if type(node) is ir.Local:
                    self.types[node.name] = node.type
                    if node.type.is_aggregate:
                        self.resident.add(node.name)
                    if node is not target and node.name not in writes:
                        reads.add(node.name)
                elif type(node) is ir.Operation and node.op is Op.ADDRESS:
                    inner = _whole(node.operands[0])
                    self.resident.update([inner.name] if type(inner) is ir.Local else ())
            if target:
                writes.add(target.name)
        self._reads.append(reads)
        self._writes.append(writes)

    def _find_loops(self) -> dict[int, int]:
        loops: dict[int, int] = {}
        for index, block in enumerate(self.blocks):
            loops |= {target: index for target in cfg.successors(block, exceptions=False) if target <= index}
        for head in sorted(loops, reverse=True):  # jumps can make two loops overlap, and then one takes in the other
            while (last := max(end for inner, end in loops.items() if head <= inner <= loops[head])) > loops[head]:
                loops[head] = last
        return loops

    def _find_live(self) -> list[set[str]]:
        live, is_changing = [set(reads) for reads in self._reads], True
        while is_changing:
            is_changing = False
            for index in reversed(range(len(live))):
                before = len(live[index])
                for target in cfg.successors(self.blocks[index]):
                    live[index] |= live[target] - self._writes[index]
                is_changing |= bool(self.loops) and len(live[index]) > before
        return live


class Usage:
    """Of the whole program."""

    def __init__(self, program: Program) -> None:
        self._modules = [module for module in program.modules.values() if module.typed]
        self._layouts: dict[Function, Layout] = {}
        self.size = sum(len(module.functions) for module in self._modules)

    def layout(self, function: Function) -> Layout:
        if function not in self._layouts:
            self._layouts[function] = Layout(function)
        return self._layouts[function]

    def is_written(self, variable: ir.Variable) -> bool:
        """Or may be, through its address."""
        return variable.volatile or (not variable.constant and variable in self._index.written)

    def callers(self, function: Function) -> int:
        return self._index.callers[function]

    def callees_first(self, functions: Iterable[Function]) -> list[Function]:
        """With all that they call. In this order one run seldom waits for another."""
        order, seen = list[Function](), set[Function]()
        pending = [(function, False) for function in reversed(list(functions))]
        while pending:
            function, is_done = pending.pop()
            if is_done:
                order.append(function)
            elif function not in seen and not function.module.is_model:
                seen.add(function)
                pending.append((function, True))
                pending += ((callee, False) for callee in self._index.callees.get(function, ()))
        return order

    def implementations(self, member: str) -> list[ir.Define | ir.Import]:
        """The functions that any code puts in a member of this name."""
        return list(self._index.slots.get(member, {}).values())

    @cached_property
    def _index(self) -> _Index:
        index = _Index(set(), Counter(), {}, defaultdict(dict))
        for module in self._modules:
            initialisers = (node for each in module.globals if each.initial for node in ir.walk(each.initial))
            for function in module.functions:
                named, read_only = dict[Function, None](), set[ir.Expr]()
                for node in initialisers if function is module.body else ir.expressions(function):
                    index.written.update(_changed_by(node, read_only))
                    if type(node) is ir.Define:
                        named[node.definition] = None
                    for member, code in stored_functions(node):
                        index.slots[member][code.definition if isinstance(code, ir.Define) else code.module] = code
                index.callers.update(named.keys())
                index.callees[function] = list(named)
        return index


class _Index(NamedTuple):
    written: set[ir.Variable]
    callers: Counter[Function]
    callees: dict[Function, list[Function]]
    slots: dict[str, dict[object, ir.Define | ir.Import]]


def stored_functions(node: ir.Expr) -> Iterator[tuple[str, ir.Define | ir.Import]]:
    """Those that an assignment or an initialiser stores, each with its member's name, if it has one."""
    pairs: list[tuple[object, ir.Expr]] = []
    if type(node) is ir.Assign and type(node.target) is ir.Attribute:
        pairs = [(node.target.name, node.value)]
    elif type(node) is ir.Collection:
        pairs = [(getattr(element.key, "value", ""), element.value) for element in node.elements]
    for key, value in pairs:
        if isinstance(code := bare(value), ir.Define | ir.Import):
            yield key if isinstance(key, str) else "", code


def bare(expr: ir.Expr) -> ir.Expr:
    """Without the conversions around it."""
    while type(expr) is ir.Operation and expr.op in (Op.CAST, Op.CONVERT):
        expr = expr.operands[0]
    return expr


def _changed_by(node: ir.Expr, read_only: set[ir.Expr]) -> Iterator[ir.Variable]:
    """An array that is not indexed at once gives its address away. Outer nodes must come first."""
    place = None
    if isinstance(node, ir.Item | ir.Attribute):
        read_only.add(node.base)
    if type(node) is ir.Assign:
        place = node.target
    elif type(node) is ir.Operation and node.op is Op.ADDRESS:
        place = node.operands[0]
    elif node.type.is_aggregate and node not in read_only:
        place = node
    if place and type(whole := _whole(place)) is ir.Global:
        yield whole.variable


def _whole(place: ir.Expr) -> ir.Expr:
    """The variable or pointer target that a place is part of."""
    while type(place) is ir.Attribute or (type(place) is ir.Item and place.base.type.is_aggregate):
        place = place.base
    return place


def _overwritten(root: ir.Expr) -> ir.Local | None:
    if type(root) is ir.Operation and root.op is Op.DECLARE:
        target = root.operands[0]
    elif type(root) is ir.Assign and not root.updates:
        target = root.target
    else:
        return None
    return target if type(target) is ir.Local and not target.type.is_aggregate else None


def _scrambling(roots: list[ir.Expr]) -> set[ir.Expr]:
    """Those that mix bits, and those that use an unsigned variable which is mixed or multiplied into itself."""
    found, hashes, reads = set[ir.Expr](), set[str](), dict[ir.Expr, set[str]]()
    for root in roots:
        nodes = list(ir.walk(root.value if type(root) is ir.Assign else root))
        ops = {node.op for node in nodes if type(node) is ir.Operation}
        if ops & {Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.BIT_XOR}:
            reads[root] = {node.name for node in nodes if isinstance(node, ir.Local | ir.Attribute)}
            found.update([root] if Op.BIT_XOR in ops else ())
            is_mixed = Op.BIT_XOR in ops or (Op.ADD in ops and ops & {Op.MULTIPLY, Op.SHIFT_LEFT})
            if is_mixed and type(root) is ir.Assign and not root.target.type.signed:
                hashes |= reads[root] & {getattr(root.target, "name", "")}
    return found | {root for root, names in reads.items() if names & hashes}
