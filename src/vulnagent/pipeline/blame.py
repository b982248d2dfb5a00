"""Ties what a change introduces to the lines that it changed, and ranks those lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from vulnagent.agents.semantic import edits
from vulnagent.agents.semantic.edits import Effect, StructuralEdit
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function, Module
from vulnagent.analysis.taint import Site
from vulnagent.core.change import ChangedLine, SimilarChange
from vulnagent.core.finding import Evidence, Finding, Severity, Step, Term
from vulnagent.core.history import History
from vulnagent.core.report import Report
from vulnagent.core.source import Location
from vulnagent.fusion.masking import Mask
from vulnagent.pipeline import recognising
from vulnagent.pipeline.audit import Audit
from vulnagent.screening.lines import Suspicion
from vulnagent.workspace.comparison import FileChange

MOST_LINES = 1000
_MOST_SIMILAR = 3
_LOW = 0.4
"""What a hardening finding counts for."""
_SUPPRESSION = re.compile(r"\bvulnagent:\s*ignore\s*\[([^\]]*)\]")


class Blame:
    def __init__(self, changes: Sequence[FileChange]) -> None:
        self.changes = changes
        self._by_new = {change.new: change for change in changes if change.new}
        self._by_old = {change.old: change for change in changes if change.old}

    def within(self, selects: Callable[[str], bool]) -> Blame:
        return Blame([change for change in self.changes if selects(change.path)])

    def moves(self, path: str, line: int) -> tuple[str, int | None]:
        change = self._by_old.get(path)
        return (change.path, change.moved(line)) if change else (path, line)

    def touches(self, claim: Claim) -> bool:
        return any(self._added_in(site.locate()) for site, _ in claim.steps)

    def functions(self, modules: Mapping[str, Module]) -> Iterator[Function]:
        """Those in which something was added or removed."""
        for path, change in self._by_new.items():
            for edit in change.edits if path in modules else ():
                lines = [line for line in edit.added if edits.is_code(change.after[line - 1])]
                if any(edits.is_code(change.before[line - 1]) for line in edit.removed):
                    lines = lines or [max(edit.added.start - 1, 1)]
                yield from (modules[path].function_at(modules[path].source.span_of(line)) for line in lines)

    @staticmethod
    def weight(finding: Finding) -> float:
        return round(finding.confidence * (_LOW if finding.severity is Severity.LOW else 1), 3)

    def judge(self, audit: Audit, report: Report, past: History) -> tuple[tuple[Finding, ...], tuple[ChangedLine, ...]]:
        """The findings, each anchored in the change, and the changed lines, most suspect first."""
        claims, mask = {verdict.claim.id: verdict.claim for verdict in audit.verdicts}, Mask(audit.secrets)
        findings, lines = [], list(self._by_their_looks(audit, past))
        for finding in report.findings:
            grounds = recognising.grounds_of(audit, claims[finding.id])
            causes = [edit for edit in self._edits if _concerns(edit, grounds)]
            finding = self._anchored(finding, grounds, causes, mask)
            findings.append(finding)
            lines += self._by_finding(finding, self.weight(finding), causes)
        for doubted in report.dismissed:
            lines += self._by_finding(doubted, self.weight(doubted) / 2, [], "a dismissed ")
        best: dict[tuple[str, int, str], ChangedLine] = {}
        for line in sorted(lines, key=lambda line: (-line.suspicion, line.path, line.line)):
            best.setdefault((line.path, line.line, line.side), replace(line, reason=mask.text(line.reason)))
        findings.sort(key=lambda finding: (-finding.severity.rank, finding.location))
        return tuple(findings), tuple(best.values())[:MOST_LINES]

    @cached_property
    def _edits(self) -> list[StructuralEdit]:
        return sorted(edits.read(self.changes), key=lambda edit: -edit.effect.value)

    def _added_in(self, location: Location) -> list[int]:
        change = self._by_new.get(location.path)
        lines = range(location.line, location.end_line + 1) if change else ()
        return [line for line in lines if change and line in change.added and edits.is_code(change.after[line - 1])]

    def _anchored(self, finding: Finding, grounds: list[Site], causes: list[StructuralEdit], mask: Mask) -> Finding:
        """A pull request shows an alert only on a changed line."""
        modules = {site.path: site.function.module for site in grounds}

        def locate(path: str, line: int) -> Location:
            place = modules[path].source.locate(modules[path].source.span_of(line))
            return replace(place, text=mask.text(place.text))

        said = (
            (mask.text(f"in this change, {edit.summary}"), locate(edit.change.path, edit.line)) for edit in causes[:2]
        )
        notes = (Evidence(Term.CONTEXT, "semantic", 0, summary, place) for summary, place in said)
        finding = replace(finding, evidence=(*finding.evidence, *notes))
        if self._added_in(finding.location):
            return finding
        if step := next((step for step in finding.flow if self._added_in(step.location)), None):
            return replace(finding, location=step.location)
        changed = [(site.path, line) for site in grounds for line in self._added_in(site.locate())]
        if not (changed and finding.flow):
            return finding
        telling = {(edit.change.path, edit.line) for edit in causes}
        step = Step(locate(*min(changed, key=lambda place: place not in telling)), "the change lets it through")
        return replace(finding, location=step.location, flow=(*finding.flow[:-1], step, finding.flow[-1]))

    def _by_finding(
        self, finding: Finding, weight: float, causes: Iterable[StructuralEdit], kind: str = "new "
    ) -> Iterator[ChangedLine]:
        name = f"{kind}{finding.rule}"
        for line in self._added_in(finding.location):
            yield ChangedLine(finding.path, line, "after", weight, f"{name} ({finding.id})")
        for edit in causes:
            yield _line_of(edit, weight * (0.9 + 0.1 * edit.effect.value), f"{edit.summary}; it leads to {name}")
        for step in finding.flow:
            for line in self._added_in(step.location):
                yield ChangedLine(step.location.path, line, "after", round(0.85 * weight, 3), f"on the way to {name}")

    def _by_their_looks(self, audit: Audit, past: History) -> Iterator[ChangedLine]:
        """With no finding behind it, a line stays under the threshold for one."""
        suspicion, modules = Suspicion(audit.analysis, audit.regions), audit.analysis.program.modules
        ceiling, paths = audit.settings.tau_low, list(self._by_new)
        echo = max((likeness for likeness, change in past.like(paths) if change.is_security_fix), default=0.0)
        for path, change in self._by_new.items():
            for line in sorted(change.added) if path in modules else ():
                if edits.is_code(change.after[line - 1]):
                    share, reason = suspicion.of(modules[path], line, echo)
                    yield ChangedLine(path, line, "after", round(ceiling * share, 3), reason)
        for edit in self._edits:
            if module := modules.get(edit.change.path):
                share, _ = suspicion.of(module, edit.line, echo, edit.effect.value)
                yield _line_of(edit, ceiling * share, edit.summary)

    def added_suppressions(self) -> Iterator[str]:
        removed = (c.before[line - 1] for c in self.changes for edit in c.edits for line in edit.removed)
        moved = Counter(line.strip() for line in removed if _SUPPRESSION.search(line))
        for path, change in self._by_new.items():
            for line in (line for edit in change.edits for line in edit.added):
                if comment := _SUPPRESSION.search(text := change.after[line - 1].strip()):
                    moved[text] -= 1
                    if moved[text] < 0:
                        yield f"{path}:{line}: a comment silences {comment[1].strip()}"

    def similar(self, past: History) -> tuple[SimilarChange, ...]:
        alike = past.like([change.old for change in self.changes if change.old])
        alike.sort(key=lambda pair: -pair[0] * (1 + pair[1].is_security_fix))
        chosen = alike[:_MOST_SIMILAR]
        return tuple(SimilarChange(c.commit, c.subject, c.is_security_fix, round(share, 2)) for share, c in chosen)


def _concerns(edit: StructuralEdit, grounds: list[Site]) -> bool:
    """It lies in a function that the finding rests on, no later than the last of the code that counts."""
    if edit.effect is Effect.ERROR_PATH_ADDED:
        return False
    for site in (site for site in grounds if site.path == edit.change.path):
        source = site.function.module.source
        last = source.line_of(site.span[1])
        first = source.line_of(site.function.span[0] if site.function.parent else site.span[0])
        if first <= edit.line <= last:
            return True
    return False


def _line_of(edit: StructuralEdit, suspicion: float, reason: str) -> ChangedLine:
    if edit.removed is None:
        return ChangedLine(edit.change.path, edit.line, "after", round(suspicion, 3), reason)
    return ChangedLine(edit.change.old or "", edit.removed, "before", round(suspicion, 3), reason)
