"""Draws one finding as a compiler draws an error."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.core.finding import GOES_WRONG, Evidence, Finding, Severity, Step, Term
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
_MAX_NOTE = 800


def place(location: Location) -> str:
    return f"{location.path}:{location.line}:{location.column}"


def is_models(finding: Finding) -> bool:
    """Whether a model found it, and not the analysis."""
    return any(item.term == Term.STATIC and item.from_model for item in finding.evidence)


def identity(finding: Finding, shown_id: str) -> str:
    return f"{shown_id}, confidence {finding.confidence:.2f}" + (f", CWE-{finding.cwe}" if finding.cwe else "")


def remarks(finding: Finding, encoding: str = "utf-8") -> Iterator[tuple[str, str]]:
    """What a reader should weigh besides the flow: a label and a sentence each."""
    yield from rulings(finding)
    if finding.dismissal:
        return
    for item in finding.evidence:
        if item.term is Term.CONTEXT and item.agent == "semantic" and not item.from_model:
            yield "cause", _placed(item, finding)
    if is_models(finding):
        yield "model", "a language model found this, and the analysis has not proved it"
    for item in finding.evidence:
        if item.term == Term.COUNTER and item.from_model:
            yield "disputed by the model" if item.strength else "upheld by the model", item.summary
        elif item.term == Term.COUNTER:
            yield "doubt" if item.strength else "sceptic", _placed(item, finding)
        if item.from_model and item.term in (Term.COUNTER, Term.CONTEXT) and (cited := item.location):
            yield "it cites", f"{cited.path}:{cited.line} | {excerpt(cited, encoding).text.strip()}"
    yield from outcome(finding)


def rulings(finding: Finding) -> Iterator[tuple[str, str]]:
    """What `review` made of it, and why it was set aside."""
    if review := finding.review:
        yield review.outcome, review.reason
    if finding.dismissal and not (review and review.reason == finding.dismissal):
        yield "reason", finding.dismissal


def outcome(finding: Finding) -> Iterator[tuple[str, str]]:
    """The remark on its test, if it had one."""
    if trial := finding.trial:
        yield trial.result, trial.reason + (" (a model chose the inputs)" if trial.from_model else "")


def _placed(evidence: Evidence, finding: Finding) -> str:
    location, sentence = evidence.location, shorten(evidence.summary, _MAX_SENTENCE)
    elsewhere = location and (location.path, location.line) != (finding.path, finding.line)
    return f"{sentence} ({location.path}:{location.line})" if location and elsewhere else sentence


class Diagnostic:
    def __init__(self, page: Page, finding: Finding) -> None:
        self._page = page
        self._finding = finding
        self._style = SEVERITY_STYLES[finding.severity]
        self._steps = labelled_steps(finding)
        self._margin = " " * max(len(str(step.location.line)) for step in self._steps)

    def heading(self, status: str = "") -> None:
        finding = self._finding
        label = f"{status} {finding.severity}[{finding.rule}]".lstrip()
        message = shorten(finding.message, _MAX_SENTENCE)
        self._page.line((label, "bold dim" if status else self._style), (f": {message}", "bold"))
        self._page.line((f"{self._margin}--> ", _FRAME), place(finding.location))

    def spans(self, limit: int | None = None, *, name_file: bool = False) -> None:
        """The source, the steps and the sink. Over the limit, the middle of the flow is only counted.

        `name_file` is for a drawing that stands alone, with no heading above it and no notes below.
        """
        steps = self._steps
        # The line that counts a single step would be no shorter than the step.
        hidden = range(limit // 2, len(steps) - limit // 2) if limit and len(steps) > limit + 1 else range(0)
        path = None if name_file else self._finding.path
        last: tuple[int, str] | None = None
        if not name_file:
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
        if not name_file:
            self._gutter("")

    def note(self, label: str, text: str) -> None:
        if text:
            self._page.line((f"{self._margin} = ", _FRAME), (f"{label}: ", "bold"), shorten(text, _MAX_NOTE))

    def identity(self) -> None:
        self.note("id", identity(self._finding, self._finding.id))

    def _underline(self, shown: Excerpt, label: str, *, primary: bool) -> None:
        marks = " " * shown.start + ("^" if primary else "-") * shown.width
        self._gutter("", f"{marks} {shorten(label, _MAX_SENTENCE)}", self._style if primary else _FRAME)

    def _gutter(self, number: str, text: str = "", style: str = "") -> None:
        self._page.line((f"{number:>{len(self._margin)}} |", _FRAME), " ", (text, style))


def labelled_steps(finding: Finding) -> list[Step]:
    if len(finding.flow) < 2 or finding.flow[-1].note == GOES_WRONG:
        return list(finding.flow) or [Step(finding.location, "")]
    source, *middle, sink = finding.flow
    return [_labelled("source", source), *middle, _labelled("sink", sink)]


def _labelled(role: str, step: Step) -> Step:
    return Step(step.location, f"{role}: {step.note}" if step.note else role)
