"""How to mend a weakness, in the terms of the language that it was found in."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import yaml

from vulnagent.knowledge.schema import Weakness

_FOLDER = Path(__file__).parent / "advice"


def advice_for(weakness: Weakness, language: str) -> str:
    return advice_in(language).get(weakness.rule) or weakness.advice_in.get(language, weakness.advice)


@cache
def advice_in(language: str) -> dict[str, str]:
    """By rule, where the weakness's own advice would not fit."""
    path = _FOLDER / f"{language}.yaml"
    return yaml.load(path.read_bytes(), yaml.CSafeLoader) if path.exists() else {}
