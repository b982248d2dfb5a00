"""What the learned scorer reads in a function or a diff."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from vulnagent.evaluation.normalising import side
from vulnagent.evaluation.samples import Kind
from vulnagent.screening.tokens import Reading, read

_PLAIN_TOKEN = 8
"""A longer token is a name, and is too rare to be counted."""


def read_diff(text: str) -> Reading:
    added, removed, context = (read(side(text, mark)) for mark in "+- ")
    gained, lost = Counter(added.counts) - Counter(removed.counts), Counter(removed.counts) - Counter(added.counts)
    new, old, around = (each.terms["token"] for each in (added, removed, context))
    terms = {
        "new token": new - old,
        "new word": added.terms["word"] - removed.terms["word"],
    }
    counts = {
        **{f"+ {token}": gained[token] for token in new if gained[token] and len(token) <= _PLAIN_TOKEN},
        **{f"- {token}": lost[token] for token in old if lost[token] and len(token) <= _PLAIN_TOKEN},
    }
    sizes = {
        "added tokens": added.sizes["all tokens"],
        "removed tokens": removed.sizes["all tokens"],
        "context tokens": context.sizes["all tokens"],
        "gained tokens": sum(gained[token] for token in new),
        "lost tokens": sum(lost[token] for token in old),
        "new names": len(new - old - around),
        "gone names": len(old - new - around),
        "added lines": text.count("\n+") - text.count("\n+++ "),
        "hunks": text.count("\n@@ "),
        "files": text.count("\n+++ "),
        "new files": text.count("--- /dev/null\n"),
    }
    return Reading(terms, sizes, counts)


READERS: dict[Kind, Callable[[str], Reading]] = {"function": read, "diff": read_diff}
