"""Hides the values of secrets wherever a finding quotes code."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from vulnagent.core.finding import Finding
from vulnagent.core.source import Location

_SHORTEST_BARE = 8
"""A shorter secret, such as `admin`, may also be a name in the code, so it is hidden only inside quotes."""


class Mask:
    def __init__(self, secrets: Iterable[str]) -> None:
        lines = {line.strip() for secret in secrets for line in secret.splitlines()} - {""}
        options = [
            re.escape(line) if len(line) >= _SHORTEST_BARE else rf"""(?<=['":=]){re.escape(line)}(?=['"@; ])"""
            for line in sorted(lines, key=lambda line: (-len(line), line))
        ]
        self._pattern = re.compile("|".join(options)) if options else None

    def text(self, text: str) -> str:
        """Keeps the length, so that columns still hold."""
        return self._pattern.sub(lambda match: "*" * len(match[0]), text) if self._pattern else text

    def finding(self, finding: Finding) -> Finding:
        if self._pattern is None:
            return finding
        return replace(
            finding,
            message=self.text(finding.message),
            location=self._location(finding.location),
            flow=tuple(replace(s, location=self._location(s.location), note=self.text(s.note)) for s in finding.flow),
            evidence=tuple(
                replace(e, summary=self.text(e.summary), location=e.location and self._location(e.location))
                for e in finding.evidence
            ),
        )

    def _location(self, location: Location) -> Location:
        return replace(location, text=self.text(location.text))
