"""Checks that what a model quotes stands in the code that it was shown."""

from __future__ import annotations

import re
from collections.abc import Collection

from vulnagent.agents.with_model.listing import Line, Listings
from vulnagent.agents.with_model.replies import Citation
from vulnagent.analysis.taint import Site
from vulnagent.llm.wording import JOINER

_SLIPS = (0, -1, 1, -2, 2)
"""A model that quotes truly may still miscount by a line or two."""
_SHORTEST_QUOTE = 8
"""Anything shorter, such as `if`, stands on too many lines to show that this one was read."""
_LONGEST_QUOTE = 20
"""In lines."""
_LONGEST_SENTENCE = 400
_NUMBERING = re.compile(r"(?m)^\s*\d+\|")
_LAYOUT = re.compile(rf"[\s`{JOINER}]+")


def locate(citation: Citation, shown: Collection[Line], listings: Listings) -> Site | None:
    """The line on which the quote begins. A comment is no evidence, so a line with no code gives None."""
    quote, file = _plain(_NUMBERING.sub("", citation.quote)), citation.file.strip().removeprefix("./")
    modules = [m for m in dict.fromkeys(module for module, _ in shown) if not file or f"/{m.path}".endswith(f"/{file}")]
    for module, number in ((module, citation.line + slip) for slip in _SLIPS for module in modules):
        if (module, number) in shown:
            following = (line for n in range(number, number + _LONGEST_QUOTE) if (line := (module, n)) in shown)
            first, *rest = (_plain(listings.text(line)) for line in following)
            is_telling = len(quote) >= min(_SHORTEST_QUOTE, len(first))
            if is_telling and 0 <= "".join([first, *rest]).find(quote) < len(first):
                return listings[module].site(number)
    return None


def locate_all(citations: Collection[Citation], shown: Collection[Line], listings: Listings) -> list[Site]:
    """Nothing, unless every one is there."""
    sites = [site for citation in citations if (site := locate(citation, shown, listings))]
    return sites if len(sites) == len(citations) else []


def sentence(text: str) -> str:
    """A model's words, on one line and of a length that a report can hold."""
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_SENTENCE else f"{text[: _LONGEST_SENTENCE - 3]}..."


def _plain(code: str) -> str:
    """Models change spacing and quotation marks, and cannot count asterisks."""
    return re.sub(r"\*+", "*", _LAYOUT.sub("", code)).replace("'", '"')
