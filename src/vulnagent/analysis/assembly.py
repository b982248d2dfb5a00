"""Pages and SQL statements that are put together in many places, and printed or run by code that they share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from vulnagent.analysis.summary import Sink, Summary
from vulnagent.analysis.taint import Site, Taint
from vulnagent.analysis.text import IN_MARKUP, IN_STATEMENT

_Flow = tuple[Sink, Taint, Summary]

_FEWEST_CALLS_OF_A_WRAPPER = 3


def at_their_flaws(flows: Iterable[_Flow]) -> Iterator[_Flow]:
    return _at_their_statements(_at_their_markup(flows))


def _by_outlet(
    flows: Iterable[_Flow], place_of: Callable[[Sink, Taint], Site | None]
) -> tuple[list[_Flow], dict[Site, list[tuple[Site, _Flow]]]]:
    """The flows that have no other place than their sink and, by sink, the rest with theirs."""
    others, placed = [], defaultdict(list)
    for flow in flows:
        if place := place_of(*flow[:2]):
            placed[flow[0].site].append((place, flow))
        else:
            others.append(flow)
    return others, placed


def _at_their_statements(flows: Iterable[_Flow]) -> Iterator[_Flow]:
    """A wrapper that runs the statements of several callers is as a library's function: each flaw is at its call."""
    others, handed = _by_outlet(flows, _handing_over)
    yield from others
    for found in handed.values():
        calls = {call for call, _ in found}
        is_shared = len(calls) >= _FEWEST_CALLS_OF_A_WRAPPER or len({call.path for call in calls}) > 1
        for call, (sink, taint, origin) in found:
            yield sink._replace(site=call) if is_shared else sink, taint, origin


def _handing_over(sink: Sink, taint: Taint) -> Site | None:
    """The call by which a statement left the function that put the value into it, on its way to the sink."""
    builders = {label.site.function for label in taint.labels if label.text == IN_STATEMENT}
    if sink.name != "sql-injection" or not builders or sink.site.function in builders or not taint.trace:
        return None
    calls = [site for site, note in taint.trace.steps() if note.startswith("passed to") and site.function in builders]
    return calls[-1] if calls else None


def _at_their_markup(flows: Iterable[_Flow]) -> Iterator[_Flow]:
    """Where one statement prints the markup of several other files, each flaw lies where its markup is made."""
    others, spliced = _by_outlet(flows, _splice)
    yield from others
    for outlet, found in spliced.items():
        is_shared = len({splice.path for splice, _ in found}) > 1
        for splice, (sink, taint, origin) in found:
            note = f"it is put into markup here, which `{outlet.path}` prints" if is_shared else ""
            yield sink._replace(site=splice, note=note) if is_shared else sink, taint, origin


def _splice(sink: Sink, taint: Taint) -> Site | None:
    """The first place where the value was put into markup, if that is in another file than the sink."""
    sites = [label.site for label in taint.labels if label.text == IN_MARKUP] if sink.name == "xss" else []
    if not (sites and taint.trace):
        return None
    passed = list(dict.fromkeys(site.function for site, _ in taint.trace.steps()))
    first = min(sites, key=lambda site: ([*passed, site.function].index(site.function), site.order))
    return first if first.path != sink.site.path else None
