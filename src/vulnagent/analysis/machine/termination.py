"""Loops and recursions that some input keeps from ending."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vulnagent.analysis import cfg, ir
from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.ir import Op
from vulnagent.analysis.machine.layout import bare
from vulnagent.analysis.machine.linear import Freedom, Linear, Sign, Test, limits_of
from vulnagent.analysis.machine.reporting import quoted, report
from vulnagent.analysis.machine.state import State

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_DEEPEST_SAFE_RECURSION = 100_000


def check_loop(frame: Frame, head: int, last: int, entry: State, again: Sequence[State], since: int) -> None:
    """A round that changes nothing which the conditions read will be repeated for ever."""
    blocks = frame.layout.blocks[head : last + 1]
    tests = [block.exit.test for block in blocks if isinstance(block.exit, ir.Branch)]
    ways_out = sum(not head <= to <= last for block in blocks for to in cfg.successors(block))
    ways_out += sum(isinstance(block.exit, ir.Return | ir.Raise) for block in blocks)
    if not tests or not ways_out or frame.function.module.is_model:
        return
    if ways_out == 1 and (message := _never_false(frame, blocks, entry)):
        frame.state = entry
        report(frame, "endless-loop", tests[0], message, Proof.ATTAINABLE)
        return
    if (deciding := _deciding(frame, blocks, tests)) is None:
        return
    for state in again:
        guesses = [turn for turn in state.turns(since) if turn.is_guess and turn.site.span != tests[0].span]
        if not guesses and (cause := _stalls(entry, state.copy(), deciding, since)) is not None:
            frame.state = state
            how = "For some input, a round" if cause.terms else "A round"
            message = f"{how} of this loop changes nothing that its conditions read, so it never ends."
            report(frame, "endless-loop", tests[0], message, Proof.ATTAINABLE, value=cause)
            return


def _never_false(frame: Frame, blocks: Sequence[ir.Block], entry: State) -> str:
    """A counter whose type cannot hold the value that would end the loop."""
    branch = blocks[0].exit
    test = branch.test if isinstance(branch, ir.Branch) and not blocks[0].body else None
    if not isinstance(test, ir.Operation) or test.op not in (Op.LESS, Op.LESS_OR_EQUAL):
        return ""
    assigned = {_name(root.target) for block in blocks for root in block.body if isinstance(root, ir.Assign)}
    left, right = map(bare, test.operands)
    for counter, limit, sign in ((left, right, 1), (right, left, -1)):
        value = Linear(limit.value) if isinstance(limit, ir.Constant) and isinstance(limit.value, int) else None
        if isinstance(limit, ir.Local) and limit.name not in assigned:
            value = entry.variables.get(limit.name)
        if isinstance(counter, ir.Local) and counter.name in assigned and value is not None:
            furthest = sign * limits_of(counter.type)[sign > 0]
            is_small = (counter.type.size or 8) < 4 or not value.terms
            if is_small and entry.known.reach(value.times(sign)) >= furthest + (test.op is Op.LESS):
                return f"{quoted(frame, counter)} is of type `{counter.type.name}`, and cannot get past this limit."
    return ""


def _deciding(frame: Frame, blocks: Sequence[ir.Block], tests: list[ir.Expr]) -> set[str] | None:
    """The variables that the conditions depend on. None if they depend on memory or calls that may change."""
    statements = [root for block in blocks for root in block.body]
    has_effects = any(
        isinstance(root, ir.Call) or (isinstance(root, ir.Assign) and _has_effect(frame, root)) for root in statements
    )
    nodes = [node for root in statements for node in ir.walk(root)]
    changed = {_name(n.operands[0]) for n in nodes if isinstance(n, ir.Operation) and n.op is Op.ADDRESS}
    changed |= {_name(node.target) for node in nodes if isinstance(node, ir.Assign)}
    changed |= {name for name, block in frame.stack_blocks.items() if block in frame.state.escaped}
    found, pending = set[str](), list(tests)
    while pending:
        root = pending.pop()
        if isinstance(root, ir.Call) and not _reads_input(frame, root):
            return None
        for node in () if isinstance(root, ir.Call) else ir.walk(root):
            if isinstance(node, ir.Global | ir.Attribute) or getattr(node, "op", None) is Op.UNKNOWN:
                return None
            if isinstance(node, ir.Item) and has_effects and not _holds_input(frame, node):
                return None
            if isinstance(node, ir.Local) and node.name not in found:
                if node.name in frame.layout.resident and not node.type.is_aggregate and node.name in changed:
                    return None
                found.add(node.name)
                pending += (r.value for r in statements if isinstance(r, ir.Assign) and _name(r.target) == node.name)
    return found


def _has_effect(frame: Frame, node: ir.Assign) -> bool:
    return isinstance(node.value, ir.Call) or not _name(node.target) or _name(node.target) in frame.layout.resident


def _holds_input(frame: Frame, node: ir.Item) -> bool:
    """Bytes that the loop does not write are taken to stay as they are."""
    written = (root.target for block in frame.layout.blocks for root in block.body if isinstance(root, ir.Assign))
    is_written = any(isinstance(each, ir.Item) and _name(each.base) == _name(node.base) for each in written)
    return node.type.size == 1 and bool(_name(node.base)) and not is_written


def _reads_input(frame: Frame, node: ir.Call) -> bool:
    if not isinstance(node.callee, ir.Import):
        return False
    rows = frame.run.solver.knowledge.api(frame.linker.prelude).member(node.callee.module).calls
    return any(row.memory and row.memory.at_end is not None for row in rows)


def _stalls(entry: State, state: State, deciding: set[str], since: int) -> Linear | None:
    """The input that makes a round change nothing; zero if it needs none."""
    known, cause = state.known, Linear(0)
    read = [s for turn in state.turns(since) if turn.test for s, _ in turn.test.value.terms if s.serial > since]
    read += [inner for symbol in read if symbol.wrap for inner, _ in symbol.wrap.exact.terms]
    try:
        for symbol in read:
            if symbol.at_end is not None:
                known.assume(Test(symbol.value.shifted(-symbol.at_end), Sign.ZERO))
                cause = symbol.value
        for name in sorted(deciding.intersection(state.variables, entry.variables)):
            value = state.variables[name]
            if value.symbol and value.symbol.at_end is not None:
                for each in (value, entry.variables[name]):
                    known.assume(Test(each.shifted(-value.symbol.at_end), Sign.ZERO))
                cause = value
                continue
            step = known.unwrapped(value).minus(entry.variables[name])
            if step != Linear(0):
                is_chosen = all(s.freedom is Freedom.INPUT and not s.parents for s, _ in step.terms)
                is_tied = len(step.terms) > 1 and any(map(known.is_related, dict(step.terms)))
                if not is_chosen or is_tied or not known.can_be_zero(step):
                    return None
                known.assume(Test(step, Sign.ZERO))
                cause = step
    except Unreachable:
        return None
    if any(s.at_end is None and s.is_character and entry.memory != state.memory for s in read) and not cause.terms:
        return None
    return cause


def _name(expr: ir.Expr) -> str:
    return expr.name if isinstance(expr, ir.Local) else ""


def check_recursion(frame: Frame, callee: ir.Function, arguments: list[Linear], node: ir.Call) -> None:
    """For a call of a function that is already running."""
    outer = next((each for each in frame.stack() if each.function is callee), None)
    if outer is None:
        return
    state, name = frame.state, callee.name
    turns = list(state.turns(outer.started))
    is_same = arguments == outer.arguments and frame.run.written == frozenset() and not frame.run.touched
    if (not turns and not outer.caller) or (is_same and not outer.caller and _reads_only(outer, state)):
        message = f"`{name}` calls itself again with nothing that could stop it."
        report(frame, "unbounded-recursion", node, message, Proof.CERTAIN)
        return
    cycle = [each.function for each in frame.stack() if each.depth >= outer.depth]
    for old, new in zip(outer.arguments, arguments, strict=False):
        step = new.minus(old)
        counts_down = not step.terms and step.constant < 0 and old.freedom is Freedom.INPUT
        if counts_down and state.known.reach(old) // -step.constant > _DEEPEST_SAFE_RECURSION:
            message = f"Input sets how many times `{name}` calls itself, and can use up the stack."
            report(frame, "unbounded-recursion", node, message, Proof.ATTAINABLE, value=old)
            return
    characters = [s for t in turns if t.test for s, _ in t.test.value.terms if s.is_character and s.taints]
    # The bytes in a caller's own structures are no text that is being taken apart.
    characters = [s for s in characters if s.if_zero or s.is_presumed or s.taints[0].kind != "library"]
    if characters and not any(map(_counts_depth, cycle)) and _is_long(frame, characters[0].value):
        first = min(cycle, key=lambda function: (function.module.path, function.span))  # one limit mends the cycle
        message = f"Input can nest without limit, and `{name}` calls itself for each level."
        report(frame, "unbounded-recursion", node, message, Proof.UNCHECKED, value=characters[0].value, flaw=first)


def _is_long(frame: Frame, character: Linear) -> bool:
    """Text in a small buffer cannot nest deeply."""
    ends = [test.value for symbol, _ in character.terms for test in symbol.if_zero]
    return all(frame.state.known.highest(end) > _DEEPEST_SAFE_RECURSION for end in ends)


def _reads_only(outer: Frame, state: State) -> bool:
    """Whether its way here depends on its arguments alone."""
    given = {symbol for value in outer.arguments for symbol, _ in value.terms}
    return all(turn.test and given.issuperset(dict(turn.test.value.terms)) for turn in state.turns(outer.started))


def _counts_depth(function: ir.Function) -> bool:
    """Whether it compares something that it also counts up or down."""
    stepped, compared = set[str](), set[str]()
    for node in ir.expressions(function):
        if isinstance(node, ir.Operation) and any(isinstance(each, ir.Constant) for each in node.operands):
            operands = (each for each in map(bare, node.operands) if not isinstance(each, ir.Item))
            names = {
                each.variable.name if isinstance(each, ir.Global) else getattr(each, "name", "") for each in operands
            }
            if node.op in (Op.ADD, Op.SUBTRACT):
                stepped |= names
            elif node.op in (Op.LESS, Op.LESS_OR_EQUAL, Op.EQUAL):
                compared |= names
    return bool((stepped & compared) - {""})
