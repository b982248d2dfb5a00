"""Finds patterns on which a backtracking matcher can take exponential time.

That happens when two different paths lead from a state back to itself over the same text: each further
copy of the text doubles the paths to try.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product

from vulnagent.analysis.regex.automaton import Automaton, TooComplexError
from vulnagent.analysis.regex.syntax import Mode, Node, parse


@lru_cache(maxsize=1024)
def catastrophic(pattern: str, flags: int = 0, mode: Mode = "fullmatch") -> str | None:
    """Why matching can take exponential time, as a clause. None if it cannot, or that is not known."""
    tree = parse(pattern, flags)
    try:
        text = _ambiguous_text(tree, must_reach_end=mode == "fullmatch") if tree else None
    except TooComplexError:
        return None
    return None if text is None else f"a repeated group can match {text!r} in more than one way"


def _ambiguous_text(tree: Node, *, must_reach_end: bool) -> str | None:
    automaton = Automaton(tree)
    # A match that may stop anywhere has succeeded once it is in an accepting state, and never backs out.
    settled = set() if must_reach_end else automaton.accepting
    for head, states in _loops(automaton, settled):
        if (text := _two_ways_round(automaton, head, states)) is not None:
            return text
    for body in automaton.nested.values():
        if (text := _ambiguous_text(body, must_reach_end=False)) is not None:
            return text
    return None


def _loops(automaton: Automaton, settled: set[int]) -> Iterator[tuple[int, set[int]]]:
    """The strongly connected sets of states, each with one of its members."""
    forward = {state: set(follows) - settled for state, follows in enumerate(automaton.follows)}
    backward: dict[int, set[int]] = {state: set() for state in forward}
    for state, targets in forward.items():
        for target in targets:
            backward[target].add(state)
    seen = set(settled)
    for head in sorted(automaton.loop_heads):
        if head not in seen:
            states = _reachable(automaton, forward, head) & _reachable(automaton, backward, head)
            seen |= states
            yield head, states


def _reachable(automaton: Automaton, edges: Mapping[int, set[int]], start: int) -> set[int]:
    seen, pending = {start}, [start]
    while pending:
        automaton.spend(1)
        fresh = edges[pending.pop()] - seen
        seen |= fresh
        pending.extend(fresh)
    return seen


def _two_ways_round(automaton: Automaton, head: int, states: set[int]) -> str | None:
    """Walks two paths in step, and gives the shortest text on which they part and meet again at `head`."""
    follows = {state: sorted(automaton.follows[state].keys() & states) for state in states}
    seen = {(head, head, False)}
    pending = deque([(head, head, False, "")])
    while pending:
        left, right, parted, text = pending.popleft()
        if parted and left == right == head:
            return text
        automaton.spend(len(follows[left]) * len(follows[right]))
        for one, other in product(follows[left], follows[right]):
            step = (one, other, parted or one != other or automaton.follows[left][one] > 1)
            if step not in seen and (shared := automaton.reads[one] & automaton.reads[other]):
                seen.add(step)
                pending.append((*step, text + _example(shared)))
    return None


def _example(symbols: frozenset[str]) -> str:
    """The most readable of the characters; nothing for the symbol of an assertion."""
    best = min(symbols, key=lambda symbol: (not symbol.islower(), not symbol.isprintable(), symbol))
    return best if len(best) == 1 else ""
