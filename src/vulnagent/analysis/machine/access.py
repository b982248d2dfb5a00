"""Whether an access goes to memory that is there, alive and large enough."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.machine import arithmetic, lifetimes, overruns
from vulnagent.analysis.machine.blocks import Block, Storage, split
from vulnagent.analysis.machine.layout import bare
from vulnagent.analysis.machine.linear import LONGEST, ONE, ZERO, Freedom, Linear, Sign, Test
from vulnagent.analysis.machine.reporting import amount, line, named, quoted, report
from vulnagent.analysis.machine.state import Turn
from vulnagent.analysis.taint import Site

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_FIRST_PAGE = 4096
_OVERFLOWS = {Storage.STACK: "stack-overflow", Storage.HEAP: "heap-overflow"}


class Access(NamedTuple):
    node: ir.Expr
    pointer: ir.Expr | None
    """How the code writes the pointer."""
    writes: bool
    size: Linear
    """In bytes."""
    call: str = ""
    """The library function that makes it."""


def check(frame: Frame, pointer: Linear, access: Access) -> tuple[Block | None, Linear]:
    """Gives the block and the offset. The path goes on as if the access had been sound."""
    block, offset = split(pointer)
    if block is None:
        if not offset.terms and 0 <= offset.constant < _FIRST_PAGE:
            report(
                frame,
                "null-dereference",
                access.node,
                f"{_subject(frame, access)} is null here.",
                Proof.CERTAIN,
                since=0,
                flaw=frame.user_site(access.node),
            )
            raise Unreachable
        return None, offset
    check_pointer(frame, block.root, access)
    if block.root.manager and any(each.function.module is block.root.manager for each in frame.stack()):
        return block, offset  # a container keeps its own buffer in order
    if _is_signed_index(frame, offset):
        offset = offset.replacing({symbol: symbol.wrap.exact for symbol, _ in offset.terms if symbol.wrap})
    if arithmetic.check_wrapped(frame, offset.plus(access.size), access.node, "a size or an index"):
        _spoil(frame, block, writes=True)
        return block, offset
    if access.size.terms and not _is_counted_soundly(frame, access):
        return block, offset
    at: Linear | None = None if (block.root, access.writes) in frame.state.spoilt else offset
    for each in block.lineage():
        if at is None or not _is_within(frame, each, at, access):
            break
        at = each.offset and each.offset.plus(at)
    return block, offset


def _is_signed_index(frame: Frame, offset: Linear) -> bool:
    """It is limited on neither side, so its sign is the lesser trouble."""
    wraps = [symbol.wrap for symbol, _ in offset.terms if symbol.wrap]
    is_signed = len(wraps) == 1 and wraps[0].rule == "sign-conversion" and wraps[0].limits[1] > 1 << 32
    return is_signed and min(map(frame.state.known.reach, (offset, wraps[0].exact))) >= LONGEST


def check_pointer(frame: Frame, root: Block, access: Access) -> None:
    known = frame.state.known
    if root in frame.state.released:
        lifetimes.report_use(frame, root, access.node, _subject(frame, access))
    if known.range_of(root.address)[0] > 0:
        return
    is_null = known.decides(Test(root.pointer, Sign.ZERO))
    if is_null or (is_null is None and root.may_fail):
        _report_null(frame, root, access, bool(is_null))
    known.assume(Test(root.pointer, Sign.NONZERO))


def _report_null(frame: Frame, root: Block, access: Access, is_certain: bool) -> None:
    subject, site = _subject(frame, access), root.site
    tests = (turn for turn in frame.state.turns() if turn.test and turn.test.value.terms == root.pointer.terms)
    turn = next(tests, None)
    is_own_test = turn and turn.site.function is frame.function and _is_about_null(turn)
    if turn and site and site.function is turn.site.function and turn.site.span == site.span:
        is_own_test = False  # the language's own, before it runs a constructor
    if site and root.may_fail and not is_own_test:
        rule = "unchecked-allocation" if root.family and root.storage is not Storage.HANDLE else "null-dereference"
        message = f"{subject} is used unchecked, and `{root.maker}` ({line(site, frame)}) can give null."
        proof = Proof.UNPROVEN if root.is_doubtful else Proof.ATTAINABLE
        report(
            frame, rule, access.node, message, proof, (site, "this can give null"), flaw=site, since=root.address.serial
        )
    elif site and root.storage is Storage.NULL:
        is_habit = _is_from_macro(site) and "(" in site.text()
        proof = Proof.UNPROVEN if root.is_doubtful or is_habit else Proof.CERTAIN
        message = f"{subject} is null here, since {line(site, frame)}."
        cause = (site, "the null comes from here")
        flaw = (site, frame.user().function) if proof > Proof.UNPROVEN else None
        report(frame, "null-dereference", access.node, message, proof, cause, since=root.address.serial, flaw=flaw)
    elif turn and is_certain:
        message = f"{subject} is used on the path where it was found to be null ({line(turn.site, frame)})."
        # A helper's or a macro's test is a habit, and no sign that this pointer can be null.
        proof = Proof.CERTAIN if is_own_test else Proof.UNPROVEN
        cause = (turn.site, "it is null on one side of this test")
        report(frame, "null-dereference", access.node, message, proof, cause, since=turn.when)


def _is_about_null(turn: Turn) -> bool:
    """And not about being equal to some other pointer, which happens to be null."""
    nodes = ir.walk(turn.condition) if turn.condition else ()
    pairs = (node.operands for node in nodes if isinstance(node, ir.Operation) and node.op is ir.Op.EQUAL)
    is_literal = all(any(isinstance(bare(each), ir.Constant) for each in pair) for pair in pairs)
    return is_literal and not _is_from_macro(turn.site)


def _is_from_macro(site: Site) -> bool:
    """A macro's argument keeps its own place, so a test that the caller has spelled out is the caller's."""
    module, span = site.function.module, site.span
    is_inside = any(start <= span[0] and span[1] <= end for start, end in module.expansions)
    return is_inside and (span in module.expansions or not set(module.source.text((span[0] - 1, span[1]))) & set("!="))


def _subject(frame: Frame, access: Access) -> str:
    return quoted(frame, access.pointer, "The pointer")


def _is_counted_soundly(frame: Frame, access: Access) -> bool:
    known = frame.state.known
    if known.interval(access.size)[0] >= 0:
        return True
    is_chosen = bool(access.size.taints) and known.reach(access.size.times(-1)) > 0
    if not is_chosen and not overruns.can_be_negative(frame, access.size):
        return True
    message = f"The size given to `{access.call}` can fall below zero, where it wraps round to a huge one."
    is_signed = any(symbol.limits[0] < 0 for symbol, _ in access.size.terms)
    report(
        frame,
        "sign-conversion" if is_signed else "integer-underflow",
        access.node,
        message,
        Proof.ATTAINABLE if is_chosen else Proof.UNCHECKED,
        value=access.size,
        goal=Test(access.size.shifted(1)),
    )
    return False


def _is_within(frame: Frame, block: Block, offset: Linear, access: Access) -> bool:
    known = frame.state.known
    if block.size is None:
        if not block.parent and _leaves_extent(frame, block, offset, access):
            return False
        if offset.terms or access.call:
            _check_unsized(frame, block, offset, access)
        return True
    if block.storage is Storage.INPUT and block.argument is not None and offset.constant < 0 and not offset.terms:
        return True  # the caller's text is one of the library's own, with a header in front
    excess = offset.plus(access.size).minus(block.size)
    for is_under, overrun in ((False, excess), (True, offset.times(-1))):
        if known.interval(overrun)[1] <= 0 or known.highest(overrun) <= 0:
            continue
        proof, by = overruns.judge(frame, block, overrun, access.size.constant, is_under)
        if proof > Proof.UNPROVEN or not is_under:
            _report_overrun(frame, block, offset, access, is_under, by, proof)
        if proof > Proof.UNPROVEN:
            if proof < Proof.CERTAIN:
                _spoil(frame, block, access.writes)
            return False
    return True


def _leaves_extent(frame: Frame, block: Block, offset: Linear, access: Access) -> bool:
    if not (found := overruns.past_extent(frame, block, offset.plus(access.size), access.writes)):
        return False
    extent, by = found
    rule, verb = ("buffer-overflow", "written") if access.writes else ("buffer-overread", "read")
    target = quoted(frame, access.pointer, "the buffer")
    length = "its size" if frame.function.module.is_model else f"`{extent.name}`"
    message = f"The tests of {length} let {target} be {verb} {_distance(by, Proof.ATTAINABLE)} past its end."
    flaw = (frame.user().function, extent.name)
    report(frame, rule, access.node, message, Proof.UNCHECKED, value=offset.plus(access.size), flaw=flaw, since=0)
    _spoil(frame, block, access.writes)
    return True


def is_inside(frame: Frame, block: Block, offset: Linear, size: int) -> bool:
    """As far as its size is known."""
    known = frame.state.known
    fits = block.size is None or (known.proves(ZERO, offset) and known.proves(offset, block.size, size))
    return fits and not is_spoilt(frame, block)


def _spoil(frame: Frame, block: Block, writes: bool) -> None:
    """A write is the worse flaw, so it is still reported after a read."""
    frame.state.spoilt |= {(block.root, False), (block.root, writes)}


def is_spoilt(frame: Frame, block: Block) -> bool:
    return (block.root, False) in frame.state.spoilt


def _check_unsized(frame: Frame, block: Block, offset: Linear, access: Access) -> None:
    """No buffer is so large that input may choose any place in it."""
    end, known = offset.plus(access.size), frame.state.known
    if block.parent:
        return
    rule, target = "buffer-overflow" if access.writes else "buffer-overread", quoted(frame, access.pointer, "a buffer")
    chosen = [symbol for symbol, _ in end.terms if symbol.freedom is Freedom.INPUT and symbol.taints]
    if any(s.taints[0].kind != "library" for s in chosen) and known.reach(_only_free(end)) >= LONGEST:
        message = f"Input chooses how far into {target} this goes, and nothing limits it."
        report(frame, rule, access.node, message, Proof.UNCHECKED, value=end, goal=Test(Linear(LONGEST).minus(end)))
        _spoil(frame, block, access.writes)
    elif access.call and access.writes and access.size.terms and block.storage is Storage.FOREIGN:
        message = f"Nothing here shows that {target} has room for what `{access.call}` writes."
        report(frame, rule, access.node, message, Proof.UNSEEN)


def _only_free(value: Linear) -> Linear:
    return Linear(value.constant, tuple(term for term in value.terms if term[0].freedom))


def _report_overrun(
    frame: Frame, block: Block, offset: Linear, access: Access, is_under: bool, by: int, proof: Proof
) -> None:
    assert block.size is not None
    known, name, verb = frame.state.known, named(block), "written" if access.writes else "read"
    if is_under:
        rule = "buffer-underwrite" if access.writes else "buffer-underread"
        message = f"Memory is {verb} {_distance(by, proof)} before the start of {name}."
    else:
        rule = _OVERFLOWS.get(block.storage, "buffer-overflow") if access.writes else "buffer-overread"
        where = f" ({line(block.site, frame)})" if block.site and not block.site.function.module.is_model else ""
        low, high = known.bounds(block.size)
        holds = f"{name[0].upper()}{name[1:]} holds {amount(low)}{where}"
        if proof <= Proof.UNCHECKED:
            holds = holds if low == high else f"The size of {name} varies{where}"
            why = "input picks the place, and is never compared with it"
            message = f"{holds}; {why if proof is Proof.UNCHECKED else f'nothing shows that what is {verb} fits'}."
        elif low == high and access.call and not (offset.terms and not access.size.terms):
            start = "" if offset == ZERO else ", counting from its start"
            message = f"{holds}; {amount(low + by, proof is Proof.CERTAIN)} can be {verb} by `{access.call}`{start}."
        else:
            ends = holds if low == high else f"The size of {name} is set at run time{where}"
            message = f"{ends}; memory is {verb} {_distance(by, proof)} past its end."
        if proof > Proof.UNCHECKED and by == (1 if access.call else access.size.constant) and not _is_member(access):
            message = f"{message[:-1]}: off by one."
    cause = block.site and (block.site, f"{name} is {'allocated' if block.storage is Storage.HEAP else 'declared'}")
    cause = None if block.storage in (Storage.INPUT, Storage.FOREIGN) else cause
    value = offset.plus(access.size).minus(block.size)
    goal = Test(offset.shifted(1) if is_under else ONE.minus(value))
    flaw = flaw_of(frame, block) if proof > Proof.UNPROVEN else None
    is_made_here = block.site and any(each.function is block.site.function for each in frame.stack())
    since = block.root.address.serial if is_made_here else 0
    report(frame, rule, access.node, message, proof, cause, value=value, goal=goal, flaw=flaw, since=since)


def _is_member(access: Access) -> bool:
    return isinstance(access.node, ir.Attribute) and not access.call


def flaw_of(frame: Frame, block: Block) -> Hashable:
    """A function that overruns one buffer in several places has one flaw."""
    return (frame.user().function, block.site, block.name) if block.site else None


def _distance(by: int, proof: Proof) -> str:
    return "any distance" if by >= LONGEST // 2 else amount(by, proof is Proof.CERTAIN)
