"""What a text report says of the model's part."""

from __future__ import annotations

from vulnagent.core.report import Report
from vulnagent.reports.page import Page


def summary(page: Page, report: Report) -> None:
    if report.model:
        page.line(f"Model: {report.model.name}.")
