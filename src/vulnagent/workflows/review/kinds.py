"""Which of our rules speak of the same flaw as another scanner's CWE."""

from __future__ import annotations

from collections.abc import Iterable

from vulnagent.knowledge.catalogue import weaknesses

_MEMORY = (787, 121, 122, 124, 126, 127, 170)
_ALSO = {
    **dict.fromkeys((23, 35, 36, 73, 99), (22,)),
    22: (918,),  # Bandit files `urlopen` here
    **dict.fromkeys((77, 78), (78, 88, 94)),  # and `eval` here
    88: (78, 94, 918),  # gosec files a request to a variable URL here
    94: (78, 88, 917, 1336),  # and Semgrep files Go's `exec.Command` here
    **dict.fromkeys((95, 96, 1336), (94, 1336)),
    **dict.fromkeys((80, 83), (79,)),
    **dict.fromkeys((89, 564, 943), (89, 943)),
    **dict.fromkeys((119, 120, 125, 131, 676, 787, 805), _MEMORY),
    **dict.fromkeys((259, 321), (798,)),
    **dict.fromkeys((326, 327, 328, 916), (327, 328, 916)),
    **dict.fromkeys((730, 400), (1333,)),
    **dict.fromkeys((776, 827), (611,)),
    91: (643,),
    93: (113,),
    215: (489,),
    338: (330,),
    497: (209,),
}
_LOOSELY = {20: (611,), 94: (79, 489), 116: (79,), 704: (89,), 915: (89, 1321)}
"""Close enough for a finding at the same place to bear the alert out, but not for anything to refute it."""


def rules_of(cwes: Iterable[int], *, loosely: bool = False) -> frozenset[str]:
    ours = {each for cwe in cwes for each in (cwe, *_ALSO.get(cwe, ()), *(_LOOSELY.get(cwe, ()) if loosely else ()))}
    return frozenset(weakness.rule for weakness in weaknesses().values() if weakness.cwe in ours)


def injections(rules: Iterable[str]) -> frozenset[str]:
    """Those that need input, and that a value's origin can therefore refute."""
    return frozenset(rule for rule in rules if "remote" in weaknesses()[rule].sources) - _NEED_MORE_THAN_INPUT


_NEED_MORE_THAN_INPUT = {"idor", "mass-assignment", "permissive-cors", "catastrophic-regex", "regex-injection"}
"""An alert of these kinds may be about a constant, such as a pattern or an origin of `*`."""
