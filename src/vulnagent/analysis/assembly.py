"""Pages that are put together in variables, and printed by code that many of them share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from vulnagent.analysis.summary import Sink, Summary
from vulnagent.analysis.taint import Site, Taint
from vulnagent.analysis.text import IN_MARKUP

_Flow = tuple[Sink, Taint, Summary]


def at_their_flaws(flows: Iterable[_Flow]) -> Iterator[_Flow]:
    """Where one statement prints the markup of several other files, each flaw lies where its markup is made."""
    spliced: dict[Site, list[tuple[Site, _Flow]]] = defaultdict(list)
    for flow in flows:
        if splice := _splice(*flow[:2]):
            spliced[flow[0].site].append((splice, flow))
        else:
            yield flow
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
