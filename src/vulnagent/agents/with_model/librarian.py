"""Has a model draft a library file for the calls that analysis has no description of."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import Field, ValidationError

from vulnagent.agents.with_model import grounding
from vulnagent.agents.with_model.listing import Listings, line_of
from vulnagent.agents.with_model.replies import Entry, Number, Text
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import INPUT, Site
from vulnagent.knowledge.catalogue import families_of, weaknesses
from vulnagent.knowledge.schema import Row
from vulnagent.llm import PROMPTS, Client

_CALLS_IN_A_REQUEST = 25
_MOST_CALLS = 200
_MOST_USES = 3
_NAME = re.compile(r"@?[^\W\d][\w/\\-]*(\.[\w/-]+)*")
_HEADING = """\
# A language model drafted these rows, and may be wrong. Check each against the library, above all the sanitisers,
# which hide findings. Then name this file under `libraries` in vulnagent.toml.
library: Suggested
"""


class Role(Entry):
    call: Number = Field(0, description="its number")
    role: Text = Field("", description="source, sink or sanitiser")
    rule: Text = Field("", description="one of the rules")
    argument: Text = Field("0", description="for a sink")
    reason: Text = Field("", description="one sentence")


class Roles(Entry):
    roles: list[Role]


class Librarian:
    def __init__(self, client: Client, analysis: Analysis, listings: Listings, target: Iterable[Function]) -> None:
        self._client, self._analysis, self._listings = client, analysis, listings
        self._rules = [weakness.rule for weakness in weaknesses().values() if "remote" in weakness.sources]
        # A file is for one language. Python's names and C's never meet, so those two can share one.
        drafts: dict[str, list[Function]] = defaultdict(list)
        for function in target:
            drafts[families_of(function.module.language)[0]].append(function)
        unknown = {language: self._unknown_calls(functions) for language, functions in drafts.items()}
        self.language, self._uses = max(unknown.items(), key=lambda draft: len(draft[1]), default=("python", {}))
        names = list(self._uses)[:_MOST_CALLS]
        self.groups = [
            names[start : start + _CALLS_IN_A_REQUEST] for start in range(0, len(names), _CALLS_IN_A_REQUEST)
        ]
        self.ungrounded = 0

    def rows(self, names: list[str]) -> list[str]:
        """Lines of YAML for one of the groups. Raises Unanswered."""
        material = {f"Call {n}": f"{name}\n{self._examples(name)}" for n, name in enumerate(names, 1)}
        material["Rules"] = ", ".join(self._rules)
        reply = self._client.ask(PROMPTS / "knowledge.md", material, Roles, subject=f"{len(names)} unknown calls")
        rows = []
        for role in reply.roles:
            if 0 < role.call <= len(names) and (row := self._row(names[role.call - 1], role)):
                reason = "".join(filter(str.isprintable, grounding.sentence(role.reason)))
                fields = "\n    ".join(f"{key}: {json.dumps(value)}" for key, value in row.items())
                rows.append(f"  # {reason or 'No reason was given.'}\n  - {fields}\n")
            else:
                self.ungrounded += 1
        return rows

    def file(self, rows: Iterable[str]) -> str:
        language = "" if self.language == "python" else f"language: {self.language}\n"
        return f"{_HEADING}{language}\nrows:\n{''.join(rows)}"

    def _row(self, name: str, role: Role) -> dict[str, Any] | None:
        kind, rule = role.role.strip().lower().replace("z", "s"), role.rule.strip().lower()
        facts: dict[str, Any] = {"source": {"source": "remote"}}
        if rule in self._rules:
            facts |= {"sink": {"sink": {rule: role.argument.strip()}}, "sanitiser": {"sanitises": rule}}
        try:
            Row.model_validate(row := {"call": name, **facts[kind]})
        except (KeyError, ValidationError):
            return None
        return row

    def _examples(self, name: str) -> str:
        places = [line_of(site) for site in self._uses[name][:_MOST_USES]]
        near = ((module, n) for module, line in places for n in range(line - 1, line + 2))
        return self._listings.render(line for line in near if "".join(self._listings[line[0]].texts[line[1] :][:1]))

    def _unknown_calls(self, target: Iterable[Function]) -> dict[str, list[Site]]:
        """Those that input reaches come first. The others of the same libraries may be sources."""
        uses: dict[str, dict[Site, None]] = defaultdict(dict)
        reached = set()
        for name, site, has_input in (call for function in target for call in self._calls(function)):
            uses[name][site] = None
            reached |= {name} if has_input else set()
        known = {name: self._analysis.shelf.of(next(iter(uses[name])).function.module.language).names for name in uses}
        wanted = [n for n in uses if n in reached or n.partition(".")[0] not in known[n] or "c." in n[:2]]
        return {name: list(uses[name]) for name in sorted(wanted, key=lambda name: (name not in reached, name))}

    def _calls(self, function: Function) -> Iterator[tuple[str, Site, bool]]:
        for node, call in self._analysis.calls(function):
            has_input = any(taint.kind in INPUT for value in call.arguments.values() for taint in value.content())
            for api in call.apis:
                if not api.known and _NAME.fullmatch(api.name):
                    yield api.name, Site(function, node.span), has_input
