"""The states of resources: owned, released, lost, or gone with their scope."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, names
from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.machine import memory
from vulnagent.analysis.machine.blocks import Block, Storage, base_of, split
from vulnagent.analysis.machine.linear import ONE, ZERO, Linear, tick
from vulnagent.analysis.machine.reporting import line, named, quoted, report
from vulnagent.analysis.machine.state import Event, State
from vulnagent.analysis.taint import Site
from vulnagent.analysis.types import Sort

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_COUNTS = frozenset({"ref", "refs", "deref", "unref", "refcount", "refcnt", "references", "owners", "users"})
_TURNS_AFTER_A_COUNT = 3
_NOT_ALLOCATED = {
    Storage.STACK: "the stack",
    Storage.GLOBAL: "static storage",
    Storage.CONSTANT: "static storage",
    Storage.INPUT: "memory that the program does not own",
}


def event(frame: Frame, node: ir.Expr, call: str) -> Event:
    calls = tuple(each.call for each in frame.stack() if each.caller and not each.call.function.module.is_model)
    return Event(frame.user_site(node), call, tick(), frame.depth, calls[::-1])


def own(frame: Frame, block: Block, node: ir.Expr) -> None:
    frame.state.owned = {**frame.state.owned, block: event(frame, node, block.maker)}


def has_failed(state: State, block: Block) -> bool:
    """Whether the call that was to make it gave null or an error."""
    low, high = state.known.range_of(block.address)
    return high < 0 or (high == 0 and block.address.limits[0] >= 0) or low == high == block.address.limits[0]


def release(frame: Frame, pointer: Linear, family: str, call: str, node: ir.Expr, written: ir.Expr | None) -> None:
    state, (block, offset) = frame.state, split(pointer)
    if block is None or block.storage is Storage.NULL or has_failed(state, block.root):
        return
    root, subject = block.root, quoted(frame, written, "The pointer")
    made = root.site and (root.site, "it comes from here")
    # Through a member, or a pointer that has moved, a foreign block may be some other object.
    is_same = root.storage is not Storage.FOREIGN or (block is root and offset == ZERO)
    if is_same and (earlier := state.released.get(root)):
        if root.storage is not Storage.STACK:
            rule = "use-after-close" if root.family in frame.run.solver.knowledge.handles else "double-free"
            first, second = _parting(earlier, event(frame, node, call))
            message = f"{subject} is released twice; `{earlier.call}` did it first ({line(first, frame)})."
            cause, is_callers = (first, "first released"), second != frame.user_site(node)
            at = second if is_callers else node
            report(frame, rule, at, message, Proof.CERTAIN, cause, since=earlier.when, is_local=is_callers)
        return
    if (where := _NOT_ALLOCATED.get(root.storage)) and not _is_callers(root):
        message = f"{subject} points to {where}, which `{call}` cannot release."
        report(frame, "invalid-free", node, message, Proof.CERTAIN, made, since=root.address.serial)
        return
    if root.storage is Storage.HEAP and block is root and state.known.reach(offset) > 0:
        message = f"{subject} has moved from the start of its block, so `{call}` cannot release it."
        report(frame, "invalid-free", node, message, Proof.ATTAINABLE, made, since=root.address.serial)
    elif root.family and family and root.family != family and not _is_in_a_guessed_call(frame):
        message = f"{subject} comes from `{root.maker}`, and is released by `{call}`."
        report(frame, "mismatched-release", node, message, Proof.CERTAIN, made, since=root.address.serial)
    if root.argument is not None:
        frame.run.kept.add(root.argument)
        frame.run.touched.add(root.argument)
    state.disown(root)
    if _is_counted(state):
        memory.escape(frame.run, state, pointer)
    elif is_same:
        root.family = root.family or family
        state.released = {**state.released, root: event(frame, node, call)}


def check_replaced(frame: Frame, member: Block, value: Linear) -> None:
    """A setter that releases the old text before it copies the new fails when it is given the text that it holds."""
    state, copy = frame.state, base_of(value)
    old = next((block for block in state.released if block.holder is member), None)
    if not (old and copy) or copy not in state.owned or copy.address.serial < state.released[old].when:
        return
    given = (taint for taint in memory.taints_of(state, copy) if taint.kind == "library")
    texts = [block for block in map(base_of, list(frame.stack())[-1].arguments) if block and _is_callers(block)]
    source = next((text for taint in given for text in texts if taint.source == text.site), None)
    pairs = ({symbol for symbol, _ in turn.test.value.terms} for turn in state.turns() if turn.test)
    if source and source.site and not any({old.address, source.address} <= pair for pair in pairs):
        message = f"`{member.name}` is released before its new text is copied, and the caller may pass that very text."
        cause, excuse = (source.site, "it may point into the old text"), "few callers pass an object its own text"
        gone = state.released[old]
        site = next((at for at in (gone.site, *gone.calls[::-1]) if at.function is frame.function), gone.site)
        report(frame, "use-after-free", site, message, Proof.UNCHECKED, cause, excuse=excuse, is_local=True)


def _is_counted(state: State) -> bool:
    """A count of references that we cannot work out has just been tested, so others may remain."""
    recent = islice((turn for turn in state.turns() if turn.condition), _TURNS_AFTER_A_COUNT)
    tests = (turn.site.text() for turn in recent if turn.is_guess)
    return any(not _COUNTS.isdisjoint(names.words(test)) for test in tests)


def _is_in_a_guessed_call(frame: Frame) -> bool:
    """Each of the functions that a member may hold goes with objects of its own kind."""
    calls = {each.call for each in frame.stack() if each.caller}
    return any(turn.is_guess and not turn.test and turn.site in calls for turn in frame.state.turns())


def _parting(first: Event, second: Event) -> tuple[Site, Site]:
    """If one line of a helper did both, the fault lies with the calls that led there."""
    is_helper = first.site == second.site and first.site.function.kind is not ir.Kind.METHOD
    pairs = zip(first.calls, second.calls, strict=False) if is_helper else iter(())
    return next((pair for pair in pairs if pair[0] != pair[1]), (first.site, second.site))


def _is_callers(block: Block) -> bool:
    return block.storage is Storage.INPUT and block.argument is not None


def expire(frame: Frame, block: Block, node: ir.Expr) -> None:
    frame.state.released = {**frame.state.released, block: event(frame, node, "")}


def report_use(frame: Frame, root: Block, node: ir.Expr, subject: str, proof: Proof = Proof.CERTAIN) -> None:
    gone = frame.state.released[root]
    if root.storage is Storage.STACK:
        if not gone.call:  # an address that leaves its function is reported there
            message = f"{subject} points to {named(root, 'a variable')}, whose scope has ended."
            cause = root.site and (root.site, "it lives only in this scope")
            report(frame, "stack-address-escape", node, message, proof, cause, since=gone.when, flaw=root.site)
        return
    rule = "use-after-close" if root.family in frame.run.solver.knowledge.handles else "use-after-free"
    message = f"{subject} is used after `{gone.call}` has released it ({line(gone.site, frame)})."
    flaw = (gone.site, frame.user().function)
    report(frame, rule, node, message, proof, (gone.site, "released"), since=gone.when, flaw=flaw)


def collect(frame: Frame, state: State, values: Iterable[Linear], is_leaving: bool = False) -> None:
    """Marks as lost what this frame acquired, and nothing points to any more."""
    mine = {block for block, made in state.owned.items() if made.depth >= frame.depth}
    if not mine:
        return
    holds: dict[Block, list[Linear]] = {}
    for block, contents in state.memory.items():
        if contents.cells:
            holds.setdefault(block.root, []).extend(cell.value for cell in contents.cells.values())
    pending = list(values)
    for root in list(holds):
        is_dying = is_leaving and root.storage is Storage.STACK and root.depth >= frame.depth
        if not (root in mine or root in state.released or root in state.lost or is_dying):
            pending += holds.pop(root)
    while pending:
        for symbol, _ in pending.pop().terms:
            if symbol.block and symbol.block.root not in state.released:
                mine.discard(symbol.block.root)
                pending += holds.pop(symbol.block.root, ())
    for block in [block for block in state.owned if block in mine]:
        if not has_failed(state, block):
            state.lost = {**state.lost, block: state.owned[block]}
        state.disown(block)


def leave(frame: Frame, result: Linear, exit_site: Site) -> None:
    """What a function must have put in order by the time that it returns."""
    state = frame.state
    _check_addresses(frame, result, exit_site)
    collect(frame, state, [result], is_leaving=True)
    for block, made in state.lost.items():
        if made.depth >= frame.depth and not frame.function.module.is_model:
            _report_leak(frame, block, made, exit_site)
    fresh = base_of(result)
    fresh = fresh if fresh and fresh in state.owned and fresh.address.serial > frame.identity else None
    if fresh and fresh.size == ONE and state.has_guessed(frame.started):
        fresh.size = None  # an empty text to fall back on, for a case that its callers may rule out
    if frame.caller:
        here = frame.caller.user_site(frame.call)
        state.lost = _handed_up(frame, state.lost, here) if frame.function.module.is_model else {
            block: made for block, made in state.lost.items() if made.depth < frame.depth
        }  # fmt: skip
        state.owned = _handed_up(frame, state.owned, here)
        if fresh:
            fresh.site, fresh.name = here, ""
            fresh.maker = fresh.maker if frame.function.module.is_model else frame.function.name
        for block in frame.stack_blocks.values():
            for part in block.parts():
                state.memory.pop(part, None)


def _handed_up(frame: Frame, events: dict[Block, Event], call: Site) -> dict[Block, Event]:
    """To its caller, the function is the allocator."""
    if all(made.depth < frame.depth for made in events.values()):
        return events
    name = "" if frame.function.module.is_model else frame.function.name
    return {
        block: made if made.depth < frame.depth else Event(call, name or made.call, made.when, frame.depth - 1)
        for block, made in events.items()
    }


def _report_leak(frame: Frame, block: Block, made: Event, exit_site: Site) -> None:
    is_handle = block.storage is Storage.HANDLE
    verbs = "opens here is never closed" if is_handle else "allocates here is never released"
    ending = "the end of the function" if exit_site.span[1] >= frame.function.span[1] else "the return"
    message = f"What `{made.call}` {verbs} on the path to {ending} ({line(exit_site, frame)})."
    is_last = frame.function.name == frame.linker.main
    excuse = "the program ends when this function does" if is_last else ""
    rule = "handle-leak" if is_handle else "memory-leak"
    report(
        frame,
        rule,
        made.site,
        message,
        Proof.CERTAIN,
        since=made.when,
        excuse=excuse,
        is_local=True,
        holders=block.lent_to | {made.call},
    )


def _check_addresses(frame: Frame, result: Linear, exit_site: Site) -> None:
    def is_dying(value: Linear) -> Block | None:
        block = base_of(value)
        is_own = block and block.storage is Storage.STACK and block.root.depth == frame.depth
        return block.root if block and is_own and not block.root.name.startswith("%") else None

    if frame.function.module.is_model or frame.function.name == frame.linker.main:
        return
    returned = [result]
    if (record := base_of(result)) and record.storage is Storage.STACK and record.address.serial > frame.identity:
        held = (frame.state.memory[part] for part in record.parts() if part in frame.state.memory)
        returned += (cell.value for contents in held for cell in contents.cells.values())
    if frame.function.returns and frame.function.returns.type.sort is Sort.UNKNOWN:  # it may take a copy
        returned.pop(0)
    if block := next(filter(None, map(is_dying, returned)), None):
        message = f"The address of {named(block, 'a variable')} is returned, and the variable ends with the function."
        cause = block.site and (block.site, "it lives on the stack")
        report(frame, "stack-address-escape", exit_site, message, Proof.CERTAIN, cause, is_local=True)
    for holder, contents in frame.state.memory.items() if frame.stored_addresses else ():
        if holder.storage in (Storage.GLOBAL, Storage.FOREIGN) and holder.root not in frame.state.released:
            for cell in contents.cells.values():
                if (block := is_dying(cell.value)) and (site := frame.stored_addresses.get(holder)):
                    message = f"The address of {named(block, 'a variable')} is still stored here after the return."
                    cause = block.site and (block.site, "it lives on the stack")
                    report(frame, "stack-address-escape", site, message, Proof.ATTAINABLE, cause, is_local=True)
