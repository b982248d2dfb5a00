"""What a text report says of the tests that were run."""

from __future__ import annotations

from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Finding
from vulnagent.core.report import Report
from vulnagent.reports.page import Medium, Page, counted
from vulnagent.reports.printable import printable


def sentence(report: Report) -> str | None:
    if not (counts := _counts(report)):
        return None
    results = (
        f"{counts[name]:,} {name.replace('_', ' ')}"
        for name in ("confirmed", "not_reproduced", "unsupported")
        if counts[name]
    )
    rate = f"tested {counts['tested']:,} of {counted(counts['findings'], 'finding')} ({counts['rate_percent']}%)"
    return f"Verification: {', '.join((rate, *results))}."


def summary(page: Page, report: Report) -> None:
    if not (counts := _counts(report)):
        return
    page.line(sentence(report) or "")
    if counts["tested"] < counts["findings"]:
        page.line(("--verify tests the severe findings that are still uncertain; --verify-all tests all.", "dim"))
    if counts["confirmed"]:
        page.line(("For the test that confirms a finding, add --test to `vulnagent explain`.", "dim"))


def _counts(report: Report) -> dict[str, int]:
    counts = next((stage.counts for stage in report.stages if stage.name == "verification" and stage.ran), {})
    return counts if counts.get("findings") else {}


def test_of(finding: Finding, medium: Medium) -> str:
    if finding.trial is None:
        raise UsageError(f"{finding.id} was not tested; scan with --verify-all first")
    if not finding.trial.test:
        raise UsageError(f"no test confirms {finding.id}: it is {finding.trial.result} ({finding.trial.reason})")
    return "\n".join(printable(line, medium.encoding) for line in finding.trial.test.split("\n"))
