"""What a text report says of a change as a whole."""

from __future__ import annotations

from vulnagent.core.change import Change
from vulnagent.reports.page import Page, counted
from vulnagent.reports.printable import shorten

_MOST_LINES = 5
_LONGEST_REASON = 160
SCOPES = {
    "hunks": "The patch was judged on its hunks alone, without its repository; flaws that need more code are missed.",
    "neighbourhood": "The tree is large, so analysis started only in and near the change; --set whole=true reads all.",
}


def verdict(page: Page, change: Change) -> None:
    risk(page, change)
    if change.suppressions:
        page.line((f"The change adds {counted(len(change.suppressions), 'suppression')}:", "bold yellow"))
    for suppression in change.suppressions:
        page.line(f"  {shorten(suppression, 2 * _LONGEST_REASON)}")
    if change.scope == "hunks" or (change.files and change.scope in SCOPES):
        page.line(SCOPES[change.scope])


def risk(page: Page, change: Change) -> None:
    if change.files:
        fixed = f" It fixes {counted(change.fixed, 'finding')}." if change.fixed else ""
        page.line((f"Risk of {_name(change)}: {change.risk:.2f}.", "bold"), fixed)
    shown = [line for line in change.lines[:_MOST_LINES] if line.suspicion]
    places = [f"{line.path}:{line.line}{' (removed)' if line.side == 'before' else ''}" for line in shown]
    for line, place in zip(shown, places, strict=True):
        reason = shorten(line.reason, _LONGEST_REASON)
        page.line(f"  {line.suspicion:.2f}  {place:<{max(map(len, places))}}  ", (reason, "dim"))
    for fix in [each for each in change.similar if each.security_fix][:1]:
        page.line((f"  These files had a security fix in {fix.commit[:12]}: {fix.subject}", "dim"))


def _name(change: Change) -> str:
    if change.kind == "commit":
        return f"commit {(change.head or '')[:12]}"
    if change.kind == "diff":
        return f"the change since {(change.base or '')[:12]}"
    return "the staged change" if change.kind == "staged" else "the patch"
