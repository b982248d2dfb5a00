"""The formats. Each one's module is imported only when it is asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from vulnagent.core.report import Report
    from vulnagent.reports.page import Medium
    from vulnagent.reports.view import View

Format = Literal["text", "json", "sarif", "html", "markdown", "github", "gitlab"]


def render(report: Report, format: Format, medium: Medium, view: View) -> str:
    writer = import_module(f"vulnagent.reports.{format}").render
    if format in ("text", "markdown", "github"):
        return str(writer(report, medium, view))
    if format == "html":
        return str(writer(report, view))
    return str(writer(report, show_dismissed=view.show_dismissed))
