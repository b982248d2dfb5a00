"""Access control, judged from context: what the siblings check, and whom an object belongs to."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents.access import AccessProfiles
from vulnagent.agents.security.authorisation import csrf, generic, privileges
from vulnagent.agents.security.authorisation.objects import ForeignObjects
from vulnagent.agents.security.authorisation.routes import UnguardedRoutes
from vulnagent.agents.security.tables import Tables
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis


class Authorisation:
    def __init__(self, analysis: Analysis, access: AccessProfiles, tables: Tables) -> None:
        self._analysis = analysis
        self._access = access
        self._tables = tables
        self._routes = UnguardedRoutes(analysis, access, tables)
        self._objects = ForeignObjects(analysis, access, tables)

    def review(self, function: Function) -> Iterator[Claim]:
        analysis, access = self._analysis, self._access
        for entry in analysis.handled_by(function):
            if entry.registered and not entry.hook:
                yield from self._routes.review(entry)
                yield from csrf.review(analysis, entry, access.of(entry))
        yield from generic.routed_views(analysis, function)
        yield from privileges.identity_from_cookie(analysis, function)
        if entries := analysis.reached_from(function):
            yield from self._objects.review(function)
            yield from privileges.claimed_by_client(analysis, function)
            unless_authorised = [
                *privileges.chosen_by_caller(analysis, self._tables, function),
                *generic.saved_forms(analysis, function),
            ]
            if unless_authorised and not any(access.of(entry).authorises for entry in entries):
                yield from unless_authorised
