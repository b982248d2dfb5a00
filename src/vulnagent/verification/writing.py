"""Writes the part of a printed test that a person reads."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pprint import pformat

from vulnagent.analysis.claim import Claim
from vulnagent.verification.bundle import bundle

_WIDTH = 120
_HEADING = '''"""A regression test by VulnAgent-X. It fails while the flaw is there, and passes once it is mended.

Keep it anywhere in the project, and run it with pytest or with python.
{}
"""'''


def call(function: str, *arguments: object, named: Mapping[str, object] | None = None, lead: str = "") -> str:
    """Every value is written as a literal, so nothing from the scanned tree becomes code."""
    if not all(name.isidentifier() for name in (*function.split("."), *(named or ()))):
        raise ValueError(f"not a name: {function!r}")
    words = [*map(_literal, arguments), *(f"{name}={_literal(value)}" for name, value in (named or {}).items())]
    if len(line := f"{lead}{function}({', '.join(words)})") <= _WIDTH - 4 and "\n" not in line:
        return line
    return f"{lead}{function}(\n" + "".join(f"    {word},".replace("\n", "\n    ") + "\n" for word in words) + ")"


class Code(str):
    """An argument that is our own code."""


def _literal(value: object) -> str:
    return value if isinstance(value, Code) else pformat(value, width=_WIDTH - 20, compact=True, sort_dicts=False)


def test_file(claim: Claim, promise: str, scenario: Sequence[str], before: str = "", after: str = "") -> str:
    name = re.sub(r"\W+", "_", f"no_{claim.rule}_in_{claim.site.function.qualified_name}", flags=re.ASCII).strip("_")
    body = "".join(f"    {line}\n" for statement in scenario for line in statement.split("\n"))
    test = f"{before}\n\n\ndef test_{name}():\n    run_apart()\n\n\ndef scenario():\n{body}"
    ending = f'{after}\n\n\nif __name__ == "__main__":\n    run_test({claim.site.path!r}, scenario)\n'
    return bundle(_HEADING.format(promise), test, ending)
