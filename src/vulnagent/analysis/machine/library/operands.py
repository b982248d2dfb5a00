"""One call of a library function, as its effects see it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.machine import access, arithmetic, memory, strings
from vulnagent.analysis.machine.blocks import UNSET, Backing, Block, Contents, base_of, foreign, null
from vulnagent.analysis.machine.linear import LONGEST, ZERO, Freedom, Linear, Symbol, free
from vulnagent.analysis.machine.reporting import line, quoted, report
from vulnagent.analysis.machine.state import Outcome, Turn
from vulnagent.analysis.taint import Site, Taint, Taints, Trace, merge
from vulnagent.analysis.values import UNKNOWN, Value, unknown
from vulnagent.knowledge.schema import Memory, Row

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_ORIGINS = {"remote": "reads from the network", "local": "reads from the local user", "password": "reads a password"}


class Text(NamedTuple):
    """A terminated text that has been read."""

    block: Block | None
    length: Linear
    """In bytes."""
    value: Value


@dataclass(slots=True)
class Call:
    frame: Frame
    node: ir.Call
    name: str
    arguments: list[Linear]
    row: Row
    how: Memory

    @property
    def site(self) -> Site:
        return self.frame.user_site(self.node)

    def argument(self, index: int | None) -> Linear:
        if index is not None and index < len(self.arguments):
            return self.arguments[index]
        return self.frame.once(("missing", index), Symbol).value

    def written(self, index: int | None) -> ir.Expr | None:
        return self.node.arguments[index].value if index is not None and index < len(self.node.arguments) else None

    def count(self) -> Linear:
        """In bytes."""
        product = Linear(self.how.unit)
        for index in self.how.count:
            product = arithmetic.multiply(self.frame, product, self.argument(index))
        return product

    def result(self) -> Symbol:
        return self.frame.once(self.name, lambda: memory.any_value(self.node.type))

    def number(self, low: int, high: int, freedom: Freedom, taints: Taints = (), key: object = None) -> Symbol:
        return self.frame.once((self.name, key, low, high, taints), lambda: free(low, high, freedom, taints))

    def source(self) -> Taints:
        """The input that starts here, if the threat model distrusts it."""
        kind = self.row.source
        if kind not in self.frame.run.inputs and kind != "password":
            return ()
        trace = Trace(self.site, f"`{self.name}` {_ORIGINS[str(kind)]}" if self.site.function is self.frame.function
                      else f"this {_ORIGINS[str(kind)]}")  # fmt: skip
        return (Taint(str(kind), self.site, trace=trace),)

    def touch(self, index: int | None, count: Linear, writes: bool, pointer: Linear | None = None) -> Place:
        used = access.Access(self.node, self.written(index), writes, count, self.name)
        pointer = self.argument(index) if pointer is None else pointer
        if count == ZERO:
            return Place(None, ZERO)
        return Place(*access.check(self.frame, pointer, used))

    def text(
        self, index: int | None, most: Linear | None = None, pointer: Linear | None = None, is_cut: bool = True
    ) -> Text:
        """Reads up to a terminator, or at most so many bytes."""
        frame, unit = self.frame, self.how.unit
        block, offset = self.touch(index, Linear(1), False, pointer)
        if block is None:
            return Text(None, self.number(0, LONGEST, Freedom.NONE, key=index).value, UNKNOWN)
        contents = memory.contents_of(frame.state, block)
        if contents.stop is None and contents.end is None and (most is None or not _fits(self, block, offset, most)):
            self._check_terminator(index, block, contents)
        length = strings.length(frame, block, contents, offset, unit)
        value = contents.text if offset == ZERO else unknown(contents.text.taints)
        value = value.with_taints(merge(value.taints, block.secret)) if block.secret else value
        if most is not None and is_cut and (cut := strings.least(frame, length, most)) != length:
            return Text(block, cut, unknown(value.taints))
        return Text(block, length, value)

    def _check_terminator(self, index: int | None, block: Block, contents: Contents) -> None:
        frame, subject = self.frame, quoted(self.frame, self.written(index), "The text")
        if access.is_spoilt(frame, block) or block.root.manager:
            return
        is_full = block.size is not None and frame.state.known.proves(block.size, contents.filled)
        if filler := contents.unterminated or (block.site if is_full else None):
            message = f"{subject} may have no terminator ({line(filler, frame)}), so `{self.name}` reads past its end."
            cause = (filler, "this leaves no terminator")
            report(
                frame,
                "missing-terminator",
                self.node,
                message,
                Proof.ATTAINABLE,
                cause,
                flaw=access.flaw_of(frame, block),
            )
        elif contents.backing is UNSET and not contents.cells and not block.is_punned and not block.members:
            message = f"{subject} is read by `{self.name}` before anything is put in it."
            cause2 = block.site and (block.site, "it starts with no value")
            since = block.root.address.serial
            report(frame, "uninitialised-use", self.node, message, Proof.CERTAIN, cause2, since=since, flaw=block.site)

    def put_text(self, place: Place, length: Linear, value: Value, is_terminated: bool = True) -> None:
        """The text has `length` bytes, none of them zero."""
        block, offset = place
        if block is None:
            return
        frame, unit = self.frame, self.how.unit
        before = memory.contents_of(frame.state, block)
        after = strings.with_bytes(frame, block, before, offset, length, length)
        if is_terminated:
            after = strings.with_terminator(frame, after, offset.plus(length), unit)
        note = f"copied by `{self.name}`" if self.site.function is frame.function else "copied"
        taints = tuple(taint.stepped(self.site, note) for taint in value.taints)
        is_whole = offset == ZERO and is_terminated
        text = value.with_taints(taints) if is_whole else unknown(merge(before.text.taints, taints))
        self.replace(block, after._replace(text=text, unit=unit), text.taints)

    def replace(self, block: Block, contents: Contents, taints: Taints) -> None:
        backing = self.frame.once((block, taints), lambda: Backing(taints=tuple(t for t in taints if not t.guesses)))
        memory.overwrite(self.frame, block, contents._replace(backing=backing, cells={}))

    def unknown_text(self, taints: Taints, key: object = None) -> Linear:
        """A pointer to text of which only the taints are known."""

        def make() -> Block:
            block = foreign(Symbol(0, (1 << 64) - 1))
            block.preset = Contents(Backing(taints=taints), text=unknown(taints))
            return block

        return self.frame.once((key, taints), make).pointer

    def null(self, is_doubtful: bool = False, family: str = "") -> Linear:
        """What the call gives when it fails."""
        block = self.frame.once("null", lambda: null(self.site))
        block.may_fail, block.maker, block.family, block.is_doubtful = True, self.name, family, is_doubtful
        return block.pointer

    def either(self, ways: Iterable[Callable[[], Linear]], is_guess: bool = False) -> list[Outcome]:
        frame, before, outcomes = self.frame, self.frame.state, list[Outcome]()
        for number, way in enumerate(ways):
            frame.state = before.copy()
            frame.state.turn = Turn(before.turn, self.site, number, is_guess)
            with suppress(Unreachable):
                result = way()
                outcomes.append((frame.state, result))
        return outcomes


class Place(NamedTuple):
    block: Block | None
    offset: Linear


def _fits(call: Call, block: Block, offset: Linear, count: Linear) -> bool:
    known = call.frame.state.known
    return block.size is None or known.reach(offset.plus(count).minus(block.size)) <= 0


def constant_text(call: Call, index: int | None) -> str | None:
    block = base_of(pointer := call.argument(index))
    if block is None or pointer != block.pointer:
        return None
    known = memory.contents_of(call.frame.state, block).text.constants
    return known[0] if known and len(known) == 1 and isinstance(known[0], str) else None


Effect = Callable[[Call], Linear | list[Outcome]]
