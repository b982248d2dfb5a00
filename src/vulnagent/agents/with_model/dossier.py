"""What an agent is shown: a region, the ranked context within B, and what analysis knows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from vulnagent.agents.access import AccessProfiles
from vulnagent.agents.with_model.edits import Edits
from vulnagent.agents.with_model.listing import Line, Listings, line_of
from vulnagent.agents.with_model.lookup import Lookup
from vulnagent.agents.with_model.replies import Judgements, Need, Review
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.results import Analysis
from vulnagent.core.settings import Settings
from vulnagent.llm import Client

Passage = list[Line]
Ranked = Callable[[Function, bool], Iterable[Function]]
"""The code around a function, most relevant first, for the first or the wider review."""
_Reply = TypeVar("_Reply", bound=Review | Judgements)

LONGEST_REGION = 4000
"""In tokens. A longer one is read in parts."""
_MOST_NEEDS = 4
_MOST_ROUTES = 3
_MOST_SIBLINGS = 12
_MOST_MEMORIES = 20


@dataclass(frozen=True)
class Dossier:
    region: Function
    code: Passage
    candidates: Sequence[Passage]
    """For its context, best first."""
    notes: Mapping[str, str]
    """By title."""

    @property
    def subject(self) -> str:
        return f"{self.region.module.path}:{self.code[0][1]} {self.region.qualified_name}"


class Dossiers:
    def __init__(
        self,
        analysis: Analysis,
        access: AccessProfiles,
        listings: Listings,
        ranked: Ranked,
        remembered: Mapping[str, Sequence[str]],
        edits: Edits,
        settings: Settings,
    ) -> None:
        self._analysis, self._access, self._ranked, self._remembered = analysis, access, ranked, remembered
        self._bound = settings.b if settings.stages.context else 0
        self._lookup = Lookup(analysis, listings)
        self._edits = edits
        self.listings = listings

    def open(self, region: Function, code: Passage, notes: Mapping[str, str], *, wide: bool = False) -> Dossier:
        related = (*self._guards(region), *self._ranked(region, wide)) if self._bound else ()
        passages = (self.listings.lines_of(function) for function in related if not function.module.is_model)
        candidates = [*self._lookup.declarations(code), *filter(None, passages)] if self._bound else []
        about = {
            "How requests reach it, according to the analysis": "\n".join(self._routes(region)),
            "What the team has decided": "\n".join(self._remembered.get(region.module.path, ())[:_MOST_MEMORIES]),
        }
        return Dossier(region, code, candidates, about | dict(notes))

    def context(self, dossier: Dossier) -> tuple[list[Line], list[Passage]]:
        """The lines that fit within B, and the passages that do not."""
        room, taken, left = self._bound, dict.fromkeys(dossier.code), []
        for passage in dossier.candidates:
            if fresh := [line for line in passage if line not in taken]:
                if (cost := self.listings.tokens(fresh)) <= room:
                    room -= cost
                    taken |= dict.fromkeys(fresh)
                else:
                    left.append(passage)
        return list(taken)[len(dossier.code) :], left

    def ask(
        self, client: Client, prompt: Path, dossier: Dossier, reply: type[_Reply], stage: str
    ) -> Iterator[tuple[_Reply, dict[Line, None]]]:
        """Each reply, with the lines that were shown. An agent that asks for more code gets it, once, within B."""
        context, _ = self.context(dossier)
        answer = client.ask(prompt, self._material(dossier, context), reply, subject=dossier.subject, stage=stage)
        yield answer, dict.fromkeys([*dossier.code, *context])

        needs = answer.need[:_MOST_NEEDS]
        wanted = [passage for need in needs for passage in self._find(need, dossier.region)]
        note = {"You asked for more code": "All of it that exists and fits is in the context now. Do not ask again."}
        dossier = replace(dossier, candidates=[*wanted, *dossier.candidates], notes={**dossier.notes, **note})
        wider, _ = self.context(dossier)
        if not set(wider) <= set(context):
            answer = client.ask(prompt, self._material(dossier, wider), reply, subject=dossier.subject, stage=stage)
            yield answer, dict.fromkeys([*dossier.code, *wider])

    def _material(self, dossier: Dossier, context: Passage) -> dict[str, str]:
        render = self.listings.render
        change = {"What the change under review did": self._edits.describe([*dossier.code, *context])}
        return {"Context": render(context), "The region": render(dossier.code), **change, **dossier.notes}

    def _find(self, need: Need, region: Function) -> list[Passage]:
        find = self._lookup.callers if need.what == "callers" else self._lookup.definition
        return find(need.name, region.module)

    def _guards(self, region: Function) -> Iterator[Function]:
        """What runs before a handler, and the class that a method belongs to."""
        for entry in self._analysis.handled_by(region):
            yield from (guard for guard in entry.guards if isinstance(guard, Function))
            yield from (gate.summaries[0].function for gate in self._access.gates(entry) if gate.summaries)
        if region.parent and region.parent.kind is Kind.CLASS:
            yield region.parent

    def _routes(self, region: Function) -> Iterator[str]:
        own = self._analysis.handled_by(region)
        for entry in own or self._analysis.reached_from(region)[:_MOST_ROUTES]:
            yield f"{'It handles' if own else 'It is reached from'} {self._describe(entry)}"
        others = (e for e in self._analysis.entries if e.handler.module is region.module and e.handler is not region)
        siblings = sorted(others, key=lambda entry: abs(entry.handler.span[0] - region.span[0])) if own else []
        yield from (f"The same file has {self._describe(entry)}" for entry in siblings[:_MOST_SIBLINGS])

    def _describe(self, entry: Entry) -> str:
        profile = self._access.of(entry)
        if entry.hook:
            return f"{entry.title}, a hook that runs around other handlers"
        if check := profile.authorises or profile.authenticates:
            what = "the caller's rights" if profile.authorises else "who the caller is"
            return f"{entry.title}: it looks at {what} ({check.path}:{line_of(check)[1]})"
        if self._access.gates(entry):
            return f"{entry.title}: it has no check of its own, and a hook that runs first may turn some callers away"
        return f"{entry.title}: no check of the caller was seen"
