"""The Security Agent: flows, unsafe use and configuration, credentials and access control."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import hazards
from vulnagent.agents.access import AccessProfiles
from vulnagent.agents.security import configuration, credentials, flows, misuse, records
from vulnagent.agents.security.authorisation import Authorisation
from vulnagent.agents.security.credentials import seeds
from vulnagent.agents.security.tables import Tables
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis


class SecurityAgent:
    def __init__(self, analysis: Analysis, access: AccessProfiles) -> None:
        self._analysis = analysis
        self._tables = Tables(analysis)
        self._authorisation = Authorisation(analysis, access, self._tables)

    def review(self, function: Function) -> Iterator[Claim]:
        yield from hazards.review(self._analysis, function, "security")
        for part in (flows, misuse, configuration, credentials):
            yield from part.review(self._analysis, function)
        yield from seeds.review(self._analysis, self._tables, function)
        yield from records.review(self._analysis, self._tables, function)
        yield from self._authorisation.review(function)
