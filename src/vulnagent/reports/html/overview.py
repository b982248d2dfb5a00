"""What the page is told of the scan as a whole."""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import PurePath
from typing import Any

from vulnagent.core.report import Report
from vulnagent.reports import change, model, summary, tool, verification
from vulnagent.reports.explanation import MEANINGS
from vulnagent.reports.page import Medium, Page, counted


def overview(report: Report) -> dict[str, Any]:
    verdict = Page(Medium())
    if report.change:
        change.risk(verdict, report.change)
    known = [f"Left out: {counted(report.known, 'finding')} that it had before."] if report.known else []
    tested = filter(None, [verification.sentence(report)])
    unreviewed = report.model.unreviewed if report.model else ()
    return {
        "project": PurePath(report.root).name,
        "tool": f"{tool.NAME} {tool.version()}",
        "gaps": summary.gaps(report),
        "funnel": _funnel(report),
        "meanings": MEANINGS,
        "notes": [*summary.reviewed(report), *known, *model.sentences(report), *tested],
        "change": str(verdict).splitlines(),
        "suppressions": report.change.suppressions if report.change else (),
        "warnings": summary.cautions(report),
        "skipped": [f"{each.path}: {each.reason}" for each in report.skipped if not each.incomplete],
        "unreviewed": [f"{each.path}:{each.line} {each.function}: {each.reason}" for each in unreviewed],
    }


def _funnel(report: Report) -> list[dict[str, Any]]:
    """What came out of each of the five stages."""
    counts = defaultdict(Counter[str], {stage.name: Counter(stage.counts) for stage in report.stages})
    ran = {stage.name for stage in report.stages if stage.ran}
    screened, tests = counts["screening"], counts["verification"]
    aside = len(report.dismissed) + len(report.suppressed)
    claims = max(counts["fusion"]["claims"], len(report.findings) + aside)
    stages = (
        ("I", "screening", screened["regions"], f"regions, {screened['relevant']:,} relevant"),
        ("II", "context", counts["context"]["regions"], "given context"),
        ("III", "agents", claims, "claimed"),
        ("IV", "verification", tests["tested"], f"tested, {tests['confirmed']:,} confirmed"),
        ("V", "fusion", len(report.findings), f"reported, {aside:,} set aside"),
    )
    return [
        {"numeral": numeral, "name": name.capitalize(), "count": count if name in ran else None, "caption": caption}
        for numeral, name, count, caption in stages
    ]
