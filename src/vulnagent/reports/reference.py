"""Writes the rule reference: `python -m vulnagent.reports.reference > docs/rules.md`."""

from __future__ import annotations

import sys
from textwrap import fill

from vulnagent.agents.with_model import MODEL_ONLY_RULES
from vulnagent.knowledge.catalogue import libraries, weaknesses
from vulnagent.knowledge.schema import Weakness
from vulnagent.knowledge.support import NAMES, rules_in

_WIDTH = 120
_HEADER = """\
# Rules

This page is generated from `src/vulnagent/knowledge/`. After a change there, run
`python -m vulnagent.reports.reference > docs/rules.md`. It lists the rules, the [libraries](#libraries) that are
described for each language, and then each rule with an example.

A tick means that the language's library files can give rise to the rule. A [model](models.md) may report any rule in
any language, and is alone in reporting those without a tick.

"""


def reference() -> str:
    rules = weaknesses().values()
    supported = [rules_in(family) - MODEL_ONLY_RULES for family in NAMES]
    columns = ["Rule", "CWE", "Severity", "Agent", *NAMES.values()]
    table = [columns, ["---"] * len(columns), *(_cells(weakness, supported) for weakness in rules)]
    rows = (f"| {' | '.join(cells)} |\n" for cells in table)
    return "".join([_HEADER, *rows, "\n## Libraries\n", *map(_libraries, NAMES), *map(_section, rules)])


def _cells(weakness: Weakness, supported: list[set[str]]) -> list[str]:
    ticks = ("✓" if weakness.rule in rules else "" for rules in supported)
    return [f"[{weakness.rule}](#{weakness.rule})", str(weakness.cwe), weakness.severity, weakness.agent, *ticks]


def _libraries(family: str) -> str:
    titles = sorted((library.library for library in libraries(family)), key=str.casefold)
    return f"\n{fill(f'**{NAMES[family]}**: ' + '; '.join(titles), _WIDTH, break_on_hyphens=False)}.\n"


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
