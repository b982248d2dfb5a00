"""What the page is told of each finding. Findings refer to rules and places by their index, since many share one."""

from __future__ import annotations

import shlex
from dataclasses import asdict
from typing import Any

from vulnagent.core.finding import Evidence, Finding
from vulnagent.core.report import Report
from vulnagent.core.source import Location
from vulnagent.reports.diagnostic import is_models, labelled_steps
from vulnagent.reports.html.highlight import listing, marked_line
from vulnagent.reports.printable import shorten
from vulnagent.reports.rules import cwe_page, title_of, weakness_of
from vulnagent.reports.view import View

_LONGEST = 2000

_Object = dict[str, Any]


class Findings:
    def __init__(self, report: Report) -> None:
        self.rules: list[_Object] = []
        self.places: list[_Object] = []
        self._rules: dict[tuple[str, int], int] = {}
        self._places: dict[Location, int] = {}
        everything = View(show_low=True, show_dismissed=True).listed(report)
        self.entries = [self._entry(status or "reported", finding) for status, finding in everything]

    def _entry(self, status: str, finding: Finding) -> _Object:
        return {
            "id": finding.id,
            "argument": shlex.quote(finding.id),
            "status": status,
            "rule": self._rule(finding),
            "severity": finding.severity,
            "confidence": finding.confidence,
            "message": shorten(finding.message, _LONGEST),
            "place": self._place(finding.location),
            "function": finding.function,
            "flow": [(self._place(step.location), shorten(step.note, _LONGEST)) for step in labelled_steps(finding)],
            "evidence": [self._evidence(each) for each in finding.evidence],
            "score": [(each.term, each.weight, each.value) for each in finding.score],
            "context": [(each.relation, each.name, each.location.path, each.location.line) for each in finding.context],
            "escalated": finding.escalated,
            "disputed": finding.disputed,
            "fromModel": is_models(finding),
            "trial": finding.trial and asdict(finding.trial) | {"test": finding.trial.test.rstrip().split("\n")},
            "advice": shorten(finding.advice, _LONGEST),
            "dismissal": finding.dismissal,
            "review": finding.review and asdict(finding.review),
        }

    def _evidence(self, item: Evidence) -> tuple[object, ...]:
        place = item.location and self._place(item.location)
        return item.term, item.agent, item.strength, shorten(item.summary, _LONGEST), place, item.from_model

    def _place(self, location: Location) -> int:
        if location not in self._places:
            self._places[location] = len(self.places)
            self.places.append({"path": location.path, "line": location.line, "code": marked_line(location)})
        return self._places[location]

    def _rule(self, finding: Finding) -> int:
        if (key := (finding.rule, finding.cwe)) not in self._rules:
            self._rules[key] = len(self.rules)
            rule = {"name": finding.rule, "title": title_of(finding), "cwe": finding.cwe, "url": cwe_page(finding.cwe)}
            if weakness := weakness_of(finding):
                rule["why"] = f"{weakness.what} {weakness.why}".strip()
                rule["example"] = {
                    "language": weakness.language,
                    "bad": listing(weakness.bad, weakness.language),
                    "better": listing(weakness.better, weakness.language),
                }
            self.rules.append(rule)
        return self._rules[key]
