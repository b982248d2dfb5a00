"""What every format says of a scan as a whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from vulnagent.core.report import Report
from vulnagent.reports.change import SCOPES
from vulnagent.reports.diagnostic import SEVERITY_STYLES
from vulnagent.reports.page import counted
from vulnagent.reports.view import View


def headline(report: Report, view: View) -> tuple[str, str]:
    """The result in one sentence, and its style in a terminal."""
    files = counted(report.files, "file")
    if report.change:
        files = counted(report.change.files if report.complete else report.files, "changed file")
    noun = "new finding" if report.change or report.known else "finding"
    if report.change and not report.change.files and not report.findings and report.complete:
        return "The change touches no source file that is eligible for analysis.", "bold"
    if shown := view.shown(report):
        severities = sorted((finding.severity for finding in shown), key=lambda each: -each.rank)
        tally = ", ".join(f"{count:,} {severity}" for severity, count in Counter(severities).items())
        return f"{counted(len(shown), noun)} ({tally}) in {files}.", SEVERITY_STYLES[severities[0]]
    nothing = f"No {noun}s above low severity" if report.findings else f"No {noun}s"
    if report.complete:
        return f"{nothing} in {files}.", "bold green"
    return f"{nothing} in the {files} that could be analysed.", "bold"


def reviewed(report: Report) -> Iterator[str]:
    """What `review` made of the alerts."""
    everything = (*report.findings, *report.dismissed, *report.suppressed)
    outcomes: Counter[str]
    if outcomes := Counter(finding.review.outcome for finding in everything if finding.review):
        tally = ", ".join(f"{outcomes[name]:,} {name}" for name in ("supported", "refuted", "undecided"))
        yield f"Reviewed {counted(outcomes.total(), 'alert')}: {tally}."


def tallies(report: Report, view: View) -> Iterator[str]:
    """The counts that follow the headline, above all of what the view leaves out."""
    yield from reviewed(report)
    if hidden := view.hidden(report):
        rules = Counter(finding.rule for finding in hidden).most_common()
        tally = ", ".join(f"{rule}: {count:,}" for rule, count in rules)
        yield f"Hidden: {counted(len(hidden), 'low finding')} ({tally}); see --min-severity low."
    set_aside = {"dismissed": report.dismissed, "suppressed": report.suppressed}
    if counts := [f"{len(findings):,} {status}" for status, findings in set_aside.items() if findings]:
        yield f"Set aside: {', '.join(counts)}{'.' if view.show_dismissed else '; see --show-dismissed.'}"
    if report.known and not report.change:
        yield f"Left out: {counted(report.known, 'finding')} that the baseline has."


def gaps(report: Report) -> list[str]:
    """Why the scan is incomplete."""
    missed = (f"{each.path} was not analysed: {each.reason}" for each in report.skipped if each.incomplete)
    return [*report.problems, *missed]


def cautions(report: Report) -> list[str]:
    """The scan's warnings, and what a change's reviewer should know."""
    warnings = list(report.warnings)
    if report.change:
        warnings += (f"The change adds a suppression: {each}" for each in report.change.suppressions)
        warnings += filter(None, [SCOPES.get(report.change.scope)])
    return warnings
