"""The report as one page that works offline.

The repository's text travels as JSON, and the page's script only ever makes text nodes of it. Behind that stands a
content security policy that allows this one script and style, and no request.
"""

from __future__ import annotations

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

from vulnagent.core.report import Report
from vulnagent.reports import summary
from vulnagent.reports.html.findings import Findings
from vulnagent.reports.html.overview import overview
from vulnagent.reports.printable import as_json, printable
from vulnagent.reports.view import View

_SCRIPTS = ("elements.js", "overview.js", "detail.js", "browser.js")
_MARKUP = str.maketrans({character: f"\\u{ord(character):04x}" for character in "<>&"})


def render(report: Report, view: View) -> str:
    """It holds every finding, whatever the view: the page has filters of its own."""
    findings = Findings(report)
    tables = {"findings": findings.entries, "places": findings.places}
    # A line for each row, so that the page is not taken for minified code if it is left in a scanned tree.
    rows = (f'"{name}": [\n{",".join(map(_json, table))}],\n' for name, table in tables.items())
    scan = overview(report) | {"explain": view.explain_command, "rules": findings.rules}
    style, script = _asset("page.css"), "\n".join(map(_asset, _SCRIPTS))
    return Template(_asset("page.html")).substitute(
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; img-src data:",
        headline=summary.headline(report, View(show_low=True))[0],
        style=style,
        script=script,
        data=f'{{{"".join(rows)}"scan": {_json(scan)}}}',
    )


def _json(value: object) -> str:
    return as_json(_shown(value)).translate(_MARKUP)


def _shown(value: object) -> object:
    """A browser would obey the characters that reorder a line, and hide control characters."""
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, dict):
        return {name: _shown(each) for name, each in value.items()}
    return [_shown(each) for each in value] if isinstance(value, list | tuple) else value


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="ascii")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
