"""Stage IV: tests findings in a sandbox."""

from vulnagent.pipeline.audit import Audit


def verify(audit: Audit) -> None:
    audit.problems.append("this version cannot verify findings")
