"""Sums up the checks and the actions of each entry point, and of the hooks that run before it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from vulnagent.agents import clues
from vulnagent.agents.access import declared, inline
from vulnagent.agents.access.checks import Check, Sort
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import Summary
from vulnagent.analysis.taint import Site

_RUN_BEFORE_EVERY_METHOD = ("dispatch", "dispatch_request", "prepare", "open")
"""Methods of a class of views, or of a WebSocket's handlers."""


@dataclass(frozen=True, slots=True)
class Profile:
    authenticates: Site | None
    """Where it makes sure who the caller is."""
    authorises: Site | None
    """Where it makes sure that the caller has some right."""
    public: bool
    writes: bool
    reads: bool
    summaries: list[Summary]
    """All that a request to it runs."""


class AccessProfiles:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._profiles: dict[Entry, Profile] = {}
        self._inline: dict[Summary, list[Check]] = {}

    def of(self, entry: Entry) -> Profile:
        if entry not in self._profiles:
            self._profiles[entry] = self._profile(entry)
        return self._profiles[entry]

    def gates(self, entry: Entry) -> list[Profile]:
        """The hooks that run before it and may turn its caller away."""
        hooks = (hook for hook in self._checking_hooks if hook.is_global or hook.router in (None, entry.router))
        return [self.of(hook) for hook in hooks]

    def knows_caller(self, entry: Entry) -> bool:
        return bool(self.of(entry).authenticates or self.gates(entry))

    def is_route(self, entry: Entry) -> bool:
        """Neither a hook, nor a method that only leads to the others of its class."""
        leads_to_others = entry.handler.name in _RUN_BEFORE_EVERY_METHOD and len(self._by_class[entry.cls]) > 1
        return entry.registered and not entry.hook and not (entry.cls and leads_to_others)

    @cached_property
    def _by_class(self) -> dict[Function | None, list[Entry]]:
        groups = defaultdict(list)
        for entry in self._analysis.entries:
            groups[entry.cls].append(entry)
        return groups

    @cached_property
    def _checking_hooks(self) -> list[Entry]:
        hooks = (entry for entry in self._analysis.entries if entry.hook)
        return [hook for hook in hooks if self.of(hook).authenticates and self._can_refuse(hook)]

    def _can_refuse(self, hook: Entry) -> bool:
        summaries = self.of(hook).summaries
        own = [summary for summary in summaries if summary.function is hook.handler]
        calls = (call for summary in summaries for call in summary.calls.values())
        returns_constant = {bool(value.constants) for summary in own for value in summary.returns.values()}
        sometimes_answers = len(returns_constant) > 1 or any(summary.open_sinks for summary in own)
        return sometimes_answers or any(call.has_role("rejects", "authenticates") for call in calls)

    def _profile(self, entry: Entry) -> Profile:
        summaries = entry.summary.reach() if entry.summary else []
        checks = list(self._checks(entry, summaries))
        for dispatcher in self._dispatchers(entry):
            checks += self._checks(dispatcher, self.of(dispatcher).summaries)
        calls = [call for summary in summaries for call in summary.calls.values()]
        return Profile(
            authenticates=next((check.site for check in checks if check.sort is not Sort.PUBLIC), None),
            authorises=next((check.site for check in checks if check.sort is Sort.AUTHORISES), None),
            public=any(check.sort is Sort.PUBLIC for check in checks),
            writes=any(map(clues.changes_data, calls)),
            reads=any(clues.has_source(call, "stored") for call in calls),
            summaries=summaries,
        )

    def _checks(self, entry: Entry, summaries: list[Summary]) -> Iterator[Check]:
        yield from declared.checks(self._analysis, entry)
        for summary in summaries:
            if summary not in self._inline:
                self._inline[summary] = list(inline.checks(summary))
            yield from self._inline[summary]

    def _dispatchers(self, entry: Entry) -> list[Entry]:
        if entry.cls is None or entry.handler.name in _RUN_BEFORE_EVERY_METHOD:
            return []
        return [other for other in self._by_class[entry.cls] if other.handler.name in _RUN_BEFORE_EVERY_METHOD]
