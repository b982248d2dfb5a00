"""Makes up a text that a regular expression matches."""

from __future__ import annotations

import importlib
import re
import sys
from typing import Any

_OF_CATEGORY = {"CATEGORY_DIGIT": "1", "CATEGORY_SPACE": " "}


def sample(pattern: str) -> str:
    """The shortest, as a rule. It is only a guess where the pattern looks ahead or refers back."""
    parser = importlib.import_module("re._parser" if sys.version_info[1] >= 11 else "sre_parse")
    try:
        return _matching(parser.parse(pattern))[:200]
    except (re.error, RecursionError, OverflowError):
        return ""


def _matching(parsed: Any) -> str:
    text = ""
    for operation, operand in parsed:
        kind = str(operation)
        if kind == "LITERAL":
            text += chr(operand)
        elif kind == "RANGE":
            text += "1" if operand[0] <= ord("1") <= operand[1] else chr(operand[0])
        elif kind == "IN":
            text += _matching(operand[:1])
        elif kind == "BRANCH":
            text += _matching(operand[1][0])
        elif kind == "SUBPATTERN":
            text += _matching(operand[-1])
        elif kind.endswith("_REPEAT"):
            text += (_matching(operand[2]) * min(operand[0], 200))[:200]
        elif kind in ("CATEGORY", "ANY", "NEGATE", "NOT_LITERAL"):
            text += _OF_CATEGORY.get(str(operand), "a")
    return text
