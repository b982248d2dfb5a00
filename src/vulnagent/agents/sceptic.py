"""The Sceptic Agent: looks for what refutes a claim, and says so when it finds nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice

from vulnagent.agents import defences, hazards, paths, remembered
from vulnagent.agents.access import words_in
from vulnagent.agents.stored import StoredInput
from vulnagent.analysis import cfg, ir
from vulnagent.analysis.claim import Claim, doubt, vote
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.interpreter.requests import is_converted
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import Sink
from vulnagent.analysis.taint import WILD_GUESS, Site, Taint
from vulnagent.core.finding import Evidence, Term
from vulnagent.core.region import Region

_RUNS_WHAT_IT_READS = {"unsafe-deserialization", "code-injection", "xxe"}
_MEDIA_TYPE = re.compile(r"(text|application|image)/[\w.+-]+")
_HEADER = re.compile(r"(?i)^content-type:\s*")
_NOT_A_PAGE = re.compile(r"[-_./](text|txt|subject)\.\w+$|\.(py|dot|sql|sh|ya?ml|toml|ini|conf|cfg|tex|rst)\.\w+$")
_SWITCH = re.compile(
    r"\b(([A-Z]+_)?DEBUG|TESTING|Dev|Debug|[iI]sDe(v|bug)\w*|[dD]evMode|is_dev\w*|IS_DEV\w*)\b"
    r"|[^!]==\s*.development|!==\s*.production"
)


class Sceptic:
    def __init__(self, analysis: Analysis, regions: Mapping[Function, Region]) -> None:
        self._analysis = analysis
        self._regions = regions
        self._stored = StoredInput(analysis)

    def attack(self, claim: Claim) -> Claim:
        found = list(self._refutations(claim))
        if not found and not claim.strength(Term.COUNTER):
            found.append(doubt(0, "no check or sanitiser stands on the path" if claim.taint else "nothing excuses it"))
        claim = claim.adding(*found)
        strongest = claim.strength(Term.COUNTER)
        return claim.adding(vote("sceptic", 1 - strongest, "it has doubts" if strongest else "it found no refutation"))

    def look_wider(self, claim: Claim) -> Iterator[Evidence]:
        """Costlier objections, for a claim between the thresholds: its callers and the conditions on its path."""
        for step in dict.fromkeys([claim.site.function, *(site.function for site, _ in claim.steps)]):
            if switch := self._only_called_in_development(step):
                yield switch
        yield from _development_only(claim)

    def _only_called_in_development(self, function: Function) -> Evidence | None:
        calls = [
            Site(caller, node.span)
            for caller in self._analysis.callers.get(function, ())
            for node, call in self._analysis.calls(caller)
            if any(callee.function is function for callee in call.callees)
        ]
        switches = [_switch_before(call) for call in calls]
        if switches and all(switches) and not self._analysis.handled_by(function):
            return doubt(0.65, f"`{function.name}` is called only while a development switch is on", switches[0])
        return None

    def _refutations(self, claim: Claim) -> Iterator[Evidence]:
        function = claim.site.function
        origin = claim.origin.function if claim.origin and claim.origin.function.blocks else function
        if self._regions[function].is_test or self._regions[origin].is_test:
            yield doubt(0.7, "it is in test code")
        if claim.rule in ("error-exposure", "debug-mode"):
            yield from _development_only(claim)
        weighed = list(defences.weigh(claim.rule, claim.taint, claim.sink)) if claim.taint and claim.sink else []
        if claim.rule == "xss" and function.kind is ir.Kind.TEMPLATE and _NOT_A_PAGE.search(claim.site.path):
            yield doubt(0.65, "the template's name says that it is plain text")
        if claim.rule == "xss" and not any(defence.strength == 1 for defence in weighed):
            # The type is often set by a caller, which hands the body on to a writer that all responses share.
            sites = (claim.site, *(site for site, note in reversed(claim.steps) if note.startswith("passed to")))
            yield from islice((found for site in sites for found in _other_content_type(site)), 1)
        is_named_to_run = not (origin.module.dialect.packages or origin.module.dialect.callbacks)
        if origin.private and is_named_to_run and _is_never_named(origin):
            yield doubt(0.6, f"nothing calls `{origin.name}`, and no other file can")
        yield from remembered.objections(self._analysis, claim)
        if claim.hazard:
            yield from hazards.objections(claim.hazard)
        if claim.taint and claim.sink:
            yield from weighed
            yield from self._against_source(claim.rule, claim.taint, claim.sink, origin)

    def _against_source(self, rule: str, taint: Taint, sink: Sink, origin: Function) -> Iterator[Evidence]:
        if "indirect" in taint.marks and rule not in _RUNS_WHAT_IT_READS:
            yield doubt(0.7, "input only chooses where this value is read from")
        entries = self._analysis.reached_from(origin)
        if "route" in taint.marks and entries and all(_is_fixed(entry) for entry in entries):
            yield doubt(1, f"the path can only be that of the route {entries[0].title}", entries[0].site)
        if "variable" in taint.marks and rule != "idor" and entries and all(_limits(e, taint) for e in entries):
            yield doubt(1, f"the pattern of the route {entries[0].title} lets only a number through", entries[0].site)
        if taint.guesses >= WILD_GUESS:
            yield doubt(0.4, "too much of the path is guessed")
        if taint.kind == "remote" and not origin.module.typed and not self._analysis.reached_from(origin):
            yield doubt(0.1, "no route from an entry point was found")
        if taint.kind == "stored":
            is_sql = rule == "sql-injection"
            if not (self._stored.may_hold_quotes(taint) if is_sql else self._stored.may_be(taint, sink)):
                yield doubt(0.5, "nothing was seen to write input there")


def _is_never_named(function: Function) -> bool:
    """A file with nothing public is a fragment, whose callers lie elsewhere."""
    module = function.module
    is_whole = any(not other.private and other.kind is ir.Kind.FUNCTION for other in module.functions)
    is_included = module.path.rpartition(".")[2].lower().startswith(("h", "i", "t"))
    is_named_once = module.source.data.count(function.name.encode()) == 1
    return function.kind is ir.Kind.FUNCTION and is_whole and not is_included and is_named_once


def _is_fixed(entry: Entry) -> bool:
    return entry.registered and not entry.hook and re.fullmatch(r"/[\w/.-]*", entry.path) is not None


def _limits(entry: Entry, variable: Taint) -> bool:
    return any(is_converted(entry.path, step) for step in variable.path if isinstance(step, str))


@lru_cache(maxsize=64)
def _names_switch(function: Function) -> bool:
    """Finding the conditions of each step of a long flow is slow, and few functions name a switch."""
    return bool(_SWITCH.search(Site(function, function.span).text()))


def _switch_before(site: Site) -> Site | None:
    if not _names_switch(site.function):
        return None
    tests = (Site(site.function, test.span) for test, outcome in paths.conditions_at(site) if outcome)
    return next((test for test in tests if _SWITCH.search(test.text())), None)


def _development_only(claim: Claim) -> Iterator[Evidence]:
    sites = (*(site for site, _ in claim.steps), claim.site)
    if switch := next(filter(None, map(_switch_before, sites)), None):
        yield doubt(0.65, "it happens only while a development switch is on", switch)


def _other_content_type(site: Site) -> Iterator[Evidence]:
    """A type that is set apart from the body, as a header or an attribute."""
    if not (declared := _content_types(site.function)):
        return
    blocks, here = site.function.blocks, paths.block_at(site)
    passed = cfg.reachable(blocks, [here], exceptions=False) | cfg.dominators(blocks, here)
    types = [node for block, node in declared if block in passed]
    if types and not any(re.search("html|svg", str(node.value)) for node in types):
        yield doubt(0.8, "the response is not declared as HTML", Site(site.function, types[0].span))


@lru_cache(maxsize=64)
def _content_types(function: Function) -> list[tuple[int, ir.Constant]]:
    """Each with its block."""
    if function.kind is ir.Kind.TEMPLATE or not _MEDIA_TYPE.search(Site(function, function.span).text()):
        return []
    return [
        (index, node)
        for index, block in enumerate(function.blocks)
        for root in ir.roots(block)
        if "type" in words_in(root) or "mimetype" in words_in(root)
        for node in ir.walk(root)
        if isinstance(node, ir.Constant) and _MEDIA_TYPE.match(_HEADER.sub("", str(node.value)))
    ]
