"""Writes the rule reference: `python -m vulnagent.reports.reference > docs/rules.md`."""

from __future__ import annotations

import sys

from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.knowledge.schema import Weakness

_HEADER = """\
# Rules

This page is generated from `src/vulnagent/knowledge/weaknesses/`. After a change there, run
`python -m vulnagent.reports.reference > docs/rules.md`.

| Rule | Weakness | CWE | Severity | Agent |
|---|---|---|---|---|
"""


def reference() -> str:
    rules = weaknesses().values()
    return "".join([_HEADER, *map(_row, rules), *map(_section, rules)])


def _row(weakness: Weakness) -> str:
    link = f"[{weakness.rule}](#{weakness.rule})"
    return f"| {link} | {weakness.title} | {weakness.cwe} | {weakness.severity} | {weakness.agent} |\n"


def _section(weakness: Weakness) -> str:
    cwe = f"[CWE-{weakness.cwe}](https://cwe.mitre.org/data/definitions/{weakness.cwe}.html)"
    return f"""
## {weakness.rule}

**{weakness.title}** ({cwe}, {weakness.severity} severity)

{weakness.what} {weakness.why}

```{weakness.language}
{weakness.bad}```

{weakness.advice}

```{weakness.language}
{weakness.better}```
"""


if __name__ == "__main__":
    sys.stdout.write(reference())
