"""All that is known of one finding: its flow, each term of its score, and its context."""

from __future__ import annotations

from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Evidence, Finding, Term
from vulnagent.core.report import Report
from vulnagent.reports.diagnostic import Diagnostic, outcome, rulings
from vulnagent.reports.excerpt import excerpt
from vulnagent.reports.page import Medium, Page, counted
from vulnagent.reports.rules import weakness_of

MEANINGS = {
    Term.RISK: "how risky the region looked at screening",
    Term.STATIC: "how fully analysis proved the claim",
    Term.CONTEXT: "what the surrounding code adds",
    Term.AGREEMENT: "agreement among the agents",
    Term.DYNAMIC: "the result of running it",
    Term.COUNTER: "the Sceptic's strongest refutation",
}
_MAX_CANDIDATES = 5


def render(report: Report, id_prefix: str, medium: Medium) -> str:
    status, finding = find(report, id_prefix)
    page = Page(medium)
    diagnostic = Diagnostic(page, finding)
    diagnostic.heading(status)
    diagnostic.spans()
    for label, text in rulings(finding):
        diagnostic.note(label, text)
    if weakness := weakness_of(finding):
        diagnostic.note("why", weakness.why)
    for label, text in outcome(finding):
        diagnostic.note(label, text)
    diagnostic.note("fix", finding.advice)
    diagnostic.identity()
    _score(page, finding)
    _context(page, finding)
    return str(page)


def find(report: Report, prefix: str) -> tuple[str, Finding]:
    groups = {"": report.findings, "dismissed": report.dismissed, "suppressed": report.suppressed}
    everything = {finding.id: (status, finding) for status, group in groups.items() for finding in group}
    matches = [prefix] if prefix in everything else [name for name in everything if name.startswith(prefix)]
    if not prefix or not matches:
        raise UsageError(f"the report of {report.root} has no finding with the id {prefix!r}")
    if len(matches) > 1:
        some = ", ".join(matches[:_MAX_CANDIDATES]) + (", ..." if len(matches) > _MAX_CANDIDATES else "")
        raise UsageError(f"{len(matches)} ids start with {prefix!r}: {some}")
    return everything[matches[0]]


def _score(page: Page, finding: Finding) -> None:
    scored = {part.term: part for part in finding.score}
    page.line()
    page.line(("Score", "bold"), ("    weight   value", "dim"))
    for term in Term:
        behind = [evidence for evidence in finding.evidence if evidence.term == term]
        if part := scored.get(term):
            # Adding zero turns the -0.0 of an unused negative weight into 0.0.
            figures = f"{part.weight:+.2f} * {part.value:5.2f} = {part.weight * part.value + 0.0:+.3f}"
        elif behind:
            figures = "not scored"
        else:
            continue
        page.line((f"  {term:<7} {figures}", "bold"), (f"  {MEANINGS[term]}", "dim"))
        for evidence in behind:
            _evidence(page, evidence)

    confidence = f"confidence {finding.confidence:.2f}"
    if scored:
        total = sum(part.weight * part.value for part in finding.score)
        page.line((f"  {'Sum':<23} {total:+.3f}", "bold"), f"  clamped to [0, 1]: {confidence}")
    else:
        page.line(f"  No score was fused: {confidence}")
    if finding.escalated:
        page.line("  It first fell between the thresholds, and had a second review with wider context.")


def _evidence(page: Page, evidence: Evidence) -> None:
    failed = evidence.term == Term.COUNTER and not evidence.strength
    verdict = "could not refute" if failed else f"{evidence.strength:.2f}"
    agent = f"the model as {evidence.agent}" if evidence.from_model else evidence.agent
    page.line(f"    - {agent} ({verdict}): {evidence.summary}")
    if location := evidence.location:
        code = excerpt(location, page.medium.encoding).text.strip()
        page.line((f"      {location.path}:{location.line} | ", "blue"), code)


def _context(page: Page, finding: Finding) -> None:
    if not finding.context:
        return
    page.line()
    page.line(("Context", "bold"), f" ({counted(sum(item.tokens for item in finding.context), 'token')})")
    width = max(len(item.relation) for item in finding.context)
    for item in finding.context:
        details = f"{item.location.path}:{item.location.line}, {counted(item.tokens, 'token')}"
        page.line(f"  {item.relevance:.2f}  {item.relation:<{width}}  {item.name} ", (f"({details})", "dim"))
