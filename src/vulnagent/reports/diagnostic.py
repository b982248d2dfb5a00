"""Draws one finding as a compiler draws an error."""

from __future__ import annotations

from vulnagent.core.finding import Evidence, Finding, Severity, Step, Term
from vulnagent.core.source import Location
from vulnagent.reports.excerpt import Excerpt, excerpt
from vulnagent.reports.page import Page
from vulnagent.reports.printable import shorten

SEVERITY_STYLES = {
    Severity.CRITICAL: "bold magenta",
    Severity.HIGH: "bold red",
    Severity.MEDIUM: "bold yellow",
    Severity.LOW: "bold cyan",
}
_FRAME = "bold blue"
_MAX_SENTENCE = 500


def place(location: Location) -> str:
    return f"{location.path}:{location.line}:{location.column}"


def is_models(finding: Finding) -> bool:
    """Whether a model found it, and not the analysis."""
    return any(item.term == Term.STATIC and item.from_model for item in finding.evidence)


class Diagnostic:
    def __init__(self, page: Page, finding: Finding) -> None:
        self._page = page
        self._finding = finding
        self._style = SEVERITY_STYLES[finding.severity]
        self._steps = _labelled_steps(finding)
        self._margin = " " * max(len(str(step.location.line)) for step in self._steps)

    def heading(self, status: str = "") -> None:
        finding = self._finding
        label = f"{status} {finding.severity}[{finding.rule}]".lstrip()
        message = shorten(finding.message, _MAX_SENTENCE)
        self._page.line((label, "bold dim" if status else self._style), (f": {message}", "bold"))
        self._page.line((f"{self._margin}--> ", _FRAME), place(finding.location))

    def spans(self, limit: int | None = None) -> None:
        """The source, the steps and the sink. Over the limit, the middle of the flow is only counted."""
        steps = self._steps
        # The line that counts a single step would be no shorter than the step.
        hidden = range(limit // 2, len(steps) - limit // 2) if limit and len(steps) > limit + 1 else range(0)
        path = self._finding.path
        last: tuple[int, str] | None = None
        self._gutter("")
        for index, step in enumerate(steps):
            if index in hidden:
                if index == hidden.start:
                    self._page.line(("...", _FRAME), f" {len(hidden)} more steps")
                last = None
                continue
            location = step.location
            if location.path != path:
                path, last = location.path, None
                self._page.line((f"{self._margin}::: ", _FRAME), place(location))
            shown = excerpt(location, self._page.medium.encoding)
            if last != (location.line, shown.text):
                last = (location.line, shown.text)
                self._gutter(str(location.line), shown.text)
            self._underline(shown, step.note, primary=index == len(steps) - 1)
        self._gutter("")

    def note(self, label: str, text: str, location: Location | None = None) -> None:
        elsewhere = location and (location.path, location.line) != (self._finding.path, self._finding.line)
        where = f" ({location.path}:{location.line})" if location and elsewhere else ""
        sentence = shorten(text, _MAX_SENTENCE)
        self._page.line((f"{self._margin} = ", _FRAME), (f"{label}: ", "bold"), sentence, where)

    def doubts(self) -> None:
        if is_models(self._finding):
            self.note("model", "a language model found this, and the analysis has not proved it")
        for evidence in self._finding.evidence:
            if evidence.from_model and evidence.term in (Term.COUNTER, Term.CONTEXT):
                self._from_model(evidence)
            elif evidence.term == Term.COUNTER:
                self.note("doubt" if evidence.strength else "sceptic", evidence.summary, evidence.location)

    def identity(self) -> None:
        finding = self._finding
        self.note("id", f"{finding.id}, confidence {finding.confidence:.2f}, CWE-{finding.cwe}")

    def _from_model(self, evidence: Evidence) -> None:
        is_dispute = evidence.term == Term.COUNTER and evidence.strength
        if evidence.term == Term.COUNTER:
            self.note("disputed by the model" if is_dispute else "upheld by the model", evidence.summary)
        if cited := evidence.location:
            code = excerpt(cited, self._page.medium.encoding).text.strip()
            self.note("it cites", f"{cited.path}:{cited.line} | {code}")

    def _underline(self, shown: Excerpt, label: str, *, primary: bool) -> None:
        marks = " " * shown.start + ("^" if primary else "-") * shown.width
        self._gutter("", f"{marks} {shorten(label, _MAX_SENTENCE)}", self._style if primary else _FRAME)

    def _gutter(self, number: str, text: str = "", style: str = "") -> None:
        self._page.line((f"{number:>{len(self._margin)}} |", _FRAME), " ", (text, style))


def _labelled_steps(finding: Finding) -> list[Step]:
    if len(finding.flow) < 2:
        return list(finding.flow) or [Step(finding.location, "")]
    source, *middle, sink = finding.flow
    return [_labelled("source", source), *middle, _labelled("sink", sink)]


def _labelled(role: str, step: Step) -> Step:
    return Step(step.location, f"{role}: {step.note}" if step.note else role)
