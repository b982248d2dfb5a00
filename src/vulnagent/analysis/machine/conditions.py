"""Turns a condition into a test, and splits a path on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.ir import Op
from vulnagent.analysis.machine.blocks import Storage, base_of
from vulnagent.analysis.machine.linear import ONE, ZERO, Freedom, Linear, Sign, Symbol, Test, at_most
from vulnagent.analysis.machine.state import State, Turn
from vulnagent.analysis.taint import Fact, Label, Site, both

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

COMPARISONS = (Op.EQUAL, Op.LESS, Op.LESS_OR_EQUAL, Op.NOT)
TEXT_RULES = frozenset({"command-injection", "sql-injection", "path-traversal", "format-string"})
_PUNCTUATION = range(33, 127)


def test_of(frame: Frame, expr: ir.Expr) -> Test:
    if type(expr) is not ir.Operation or expr.op not in COMPARISONS:
        return Test(frame.evaluate(expr), Sign.NONZERO)
    if expr.op is Op.NOT:
        return test_of(frame, expr.operands[0]).negated()
    left, right = _plain(frame.evaluate(expr.operands[0])), _plain(frame.evaluate(expr.operands[1]))
    _note_inspection(frame, expr, left, right)
    if expr.op is not Op.EQUAL:
        return at_most(left.shifted(1) if expr.op is Op.LESS else left, right)
    return Test(ONE if _are_apart(frame, left, right) else left.minus(right), Sign.ZERO)


def _plain(value: Linear) -> Linear:
    return ZERO if (symbol := value.symbol) and symbol.limits == (0, 0) else value


def _are_apart(frame: Frame, left: Linear, right: Linear) -> bool:
    """Two blocks that we saw made are not the same, and a caller cannot have had one that was made since."""
    first, second = base_of(left), base_of(right)
    if not (first and second):  # a new descriptor is none of the standard ones
        handle, number = first or second, right if first else left
        is_descriptor = handle is not None and handle.storage is Storage.HANDLE and handle.address.limits[0] < 0
        return is_descriptor and not number.terms and number.constant >= 0
    if first.root is second.root:
        return False
    if not any(block.maker or frame.state.known.range_of(block.address)[0] > 0 for block in (first, second)):
        return False
    unseen = [block.root for block in (first, second) if block.storage is Storage.FOREIGN]
    own = [block.root for block in (first, second) if block.storage in (Storage.STACK, Storage.HEAP, Storage.HANDLE)]
    return not unseen or bool(own and own[0] not in frame.state.escaped)


def _note_inspection(frame: Frame, node: ir.Operation, left: Linear, right: Linear) -> None:
    character, other = (right.symbol, left) if right.terms else (left.symbol, right)
    character = character.wrap.exact.symbol if character and character.wrap else character
    if character and character.is_character and not other.terms and other.constant in _PUNCTUATION:
        site = frame.site(node)
        if node.op is Op.EQUAL:
            inspect(
                frame, character, Label("some characters are tested for", site, absent=frozenset(chr(other.constant)))
            )
        else:
            inspect(frame, character, Label("its characters are tested", site, doubts=TEXT_RULES))


def inspect(frame: Frame, character: Symbol, label: Label) -> None:
    facts = tuple(Fact(taint.source, taint.path, label) for taint in character.taints)
    frame.run.inspections = both(frame.run.inspections, facts)


def as_value(frame: Frame, test: Test) -> Linear:
    if (outcome := frame.state.known.decides(test)) is not None:
        return ONE if outcome else ZERO

    def make() -> Symbol:
        symbol = Symbol(0, 1)
        symbol.if_zero, symbol.if_nonzero = (test.negated(),), (test,)
        symbol.freedom = Freedom.NONE if _is_guess(test) else Freedom.MEASURE
        if (inner := test.value.symbol) and inner.shows and test.sign is not Sign.AT_MOST_ZERO:
            symbol.shows = inner.shows if test.sign is Sign.NONZERO else (inner.shows[1], inner.shows[0])
        return symbol

    return frame.run.once(test, make).value


def fork(frame: Frame, test: Test, site: Site) -> tuple[State | None, State | None]:
    """The path where the test holds, and the one where it does not. One of them is the frame's own state."""
    state = frame.state
    for symbol, _ in test.value.terms:
        frame.run.tested.add(symbol)
    if (outcome := state.known.decides(test)) is not None:
        return (state, None) if outcome else (None, state)
    sides = [_assuming(side, each) for side, each in ((state.copy(), test), (state, test.negated()))]
    if all(sides):
        for side, outcome in zip(sides, (True, False), strict=True):
            assert side
            side.turn = Turn(side.turn, site, outcome, _is_guess(test), test, condition=frame.node)
    return sides[0], sides[1]


def _assuming(state: State, test: Test) -> State | None:
    try:
        state.known.assume(test)
    except Unreachable:
        return None
    for symbol, _ in test.value.terms:
        if symbol.block and test.sign is Sign.ZERO and len(test.value.terms) > 1:
            state.disown(symbol.block)  # it is some other pointer too, or an error code that we do not know
        if symbol.shows and (is_nonzero := state.known.decides(Test(symbol.value, Sign.NONZERO))) is not None:
            state.facts = both(state.facts, symbol.shows[is_nonzero])
    return state


def _is_guess(test: Test) -> bool:
    return not all(symbol.freedom or (symbol.block and symbol.block.maker) for symbol, _ in test.value.terms)
