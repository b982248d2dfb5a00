"""Settings that turn a protection off."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents.security import bindings
from vulnagent.analysis import names
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.interpreter.operands import holds
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.results import Analysis
from vulnagent.core.finding import Evidence

_SETTINGS_OF_AN_APPLICATION = {
    "INSTALLED_APPS",
    "ROOT_URLCONF",
    "SECRET_KEY",
    "ALLOWED_HOSTS",
    "SQLALCHEMY_DATABASE_URI",
}
_CONFIGURATION = {"settings", "config", "configuration"}
_DEVELOPMENT = {"dev", "development", "local", "test", "testing", "debug", "example", "sample"}


def review(analysis: Analysis, function: Function) -> Iterator[Claim]:
    settings = [
        s
        for s in analysis.knowledge.settings
        if not (function.mentions | function.variables | function.stores).isdisjoint(s.names)
    ]
    for binding in bindings.of(analysis, function) if settings else ():
        for setting in settings:
            if (
                binding.name in setting.names
                and binding.value.constants
                and holds(analysis.classes, binding.value, setting.value)
            ) and (binding.form != "variable" or _is_configuration(function, binding.name)):
                claim = Claim(setting.misuse, binding.site, f"{setting.note[0].upper()}{setting.note[1:]}.", ())
                yield claim.adding(
                    proof("security", 0.9, f"`{binding.name}` is set to a known value", binding.site),
                    *_excuses(function),
                )


def _is_configuration(function: Function, name: str) -> bool:
    """A bare `DEBUG` is any program's own switch, unless it stands among an application's settings."""
    if function.kind not in (Kind.MODULE, Kind.CLASS):
        return False
    place = set(names.words(f"{function.module.path} {function.name}"))
    return "_" in name or bool(function.variables & _SETTINGS_OF_AN_APPLICATION or place & _CONFIGURATION)


def _excuses(function: Function) -> Iterator[Evidence]:
    place = function.name if function.kind is Kind.CLASS else function.module.path.rpartition("/")[2]
    if _DEVELOPMENT.intersection(names.words(place)):
        yield doubt(0.6, f"`{place}` is meant for development")
