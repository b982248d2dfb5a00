"""Tells a command whose program is fixed, and so one in which input can only be an argument."""

from __future__ import annotations

import re

from vulnagent.analysis import ir
from vulnagent.workflows.review.places import Place
from vulnagent.workflows.review.search import Unsure
from vulnagent.workflows.review.survey import Survey
from vulnagent.workflows.review.uses import arguments_for

_MOST_WRAPPERS = 3
_LAUNCHER = re.compile(
    r"""(?xi) (.*[/\\])? ( \w{0,4}sh | cmd | powershell | python[\d.]* | perl | ruby | php | node | java | lua | \w?awk
        | sed | env | su | sudo | doas | nohup | nice | time | timeout | watch | xargs | find | docker | kubectl
        | osascript ) (\.exe)?"""
)
"""These run what their arguments say."""


def has_a_fixed_program(place: Place, survey: Survey) -> bool:
    """Whether it is given a list of words, of which the first names a program that starts no other."""
    if "argument-injection" not in place.rules or len(place.operands) != 1:
        return False
    return _is_fixed(survey, place.site.function, place.operands[0], _MOST_WRAPPERS)


def _is_fixed(survey: Survey, function: ir.Function, words: ir.Expr, wrappers: int) -> bool:
    if first := survey.value(function, words).fields.get((0,)):
        return bool(first.constants) and not any(_LAUNCHER.fullmatch(str(name)) for name in first.constants or ())
    name = words.name if isinstance(words, ir.Local) else ""
    parameter = next((each for each in function.parameters if each.name == name and not each.spread), None)
    if not (parameter and wrappers) or parameter.default or survey.is_changed(function, name):
        return False
    try:
        survey.vet_callers(function, parameter)
    except Unsure:
        return False
    uses = survey.uses.of(function)
    given = [(use.function, value) for use in uses for value in arguments_for(use, function, parameter)]
    return bool(given) and all(_is_fixed(survey, caller, value, wrappers - 1) for caller, value in given)
