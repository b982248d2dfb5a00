"""What is known of a finding's rule. `review` keeps another scanner's rules, of which the catalogue knows nothing."""

from __future__ import annotations

from vulnagent.core.finding import Finding
from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.knowledge.schema import Weakness


def weakness_of(finding: Finding) -> Weakness | None:
    weakness = None if finding.review else weaknesses().get(finding.rule)
    return weakness if weakness and weakness.cwe == finding.cwe else None


def title_of(finding: Finding) -> str:
    weakness = weakness_of(finding)
    return weakness.title if weakness else (finding.review and finding.review.title) or finding.rule


def cwe_page(cwe: int) -> str:
    return f"https://cwe.mitre.org/data/definitions/{cwe}.html"
