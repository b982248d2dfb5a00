"""Settings that turn a protection off."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents.security import bindings
from vulnagent.agents.security.bindings import Binding, Form
from vulnagent.analysis import names
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.interpreter.operands import holds
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.results import Analysis

_TELLTALE_SETTINGS = {"INSTALLED_APPS", "ROOT_URLCONF", "SECRET_KEY", "ALLOWED_HOSTS", "SQLALCHEMY_DATABASE_URI"}
"""Only an application's settings have these."""
_CONFIGURATION = {"settings", "config", "configuration"}
_DEVELOPMENT = {"dev", "development", "local", "test", "testing", "debug", "example", "sample"}
"""Words of files and classes that production does not load."""
_LISTS_OF_MIDDLEWARE = {"MIDDLEWARE", "MIDDLEWARE_CLASSES"}


def review(analysis: Analysis, function: Function) -> Iterator[Claim]:
    place = function.name if function.kind is Kind.CLASS else function.module.path.rpartition("/")[2]
    for claim in (*_unsafe_values(analysis, function), *_sessions_without_csrf(analysis, function)):
        is_for_development = _DEVELOPMENT.intersection(names.words(place))
        yield claim.adding(doubt(0.6, f"`{place}` is meant for development")) if is_for_development else claim


def _unsafe_values(analysis: Analysis, function: Function) -> Iterator[Claim]:
    mentioned = function.mentions | function.variables | function.stores
    for setting in (each for each in analysis.knowledge.settings if mentioned.intersection(each.names)):
        for binding in bindings.of(analysis, function):
            is_set = binding.name in setting.names and binding.value.constants and _is_configuration(binding)
            if is_set and holds(analysis.classes, binding.value, setting.value):
                evidence = proof("security", 0.9, f"`{binding.name}` is set to a known value", binding.site)
                yield Claim(setting.misuse, binding.site, f"{setting.note[0].upper()}{setting.note[1:]}.", (evidence,))


def _is_configuration(binding: Binding) -> bool:
    """A bare `DEBUG` is any program's own switch, unless it stands among an application's settings."""
    function = binding.site.function
    if binding.form is not Form.VARIABLE:
        return True
    if function.kind not in (Kind.MODULE, Kind.CLASS):
        return False
    is_distinctive = len(names.words(binding.name)) > 1
    place = names.words(f"{function.module.path} {function.name}")
    return is_distinctive or bool(function.variables & _TELLTALE_SETTINGS or _CONFIGURATION.intersection(place))


def _sessions_without_csrf(analysis: Analysis, function: Function) -> Iterator[Claim]:
    if function.variables.isdisjoint(_LISTS_OF_MIDDLEWARE):
        return
    lists = [binding for binding in bindings.of(analysis, function) if binding.name in _LISTS_OF_MIDDLEWARE]
    entries = [name for binding in lists for item in binding.value.items() for name in item.strings]
    words = {word for entry in entries for word in names.words(entry)}
    is_complete = all(binding.value.length is not None for binding in lists)
    if is_complete and "session" in words and "csrf" not in words:
        site = lists[0].site
        evidence = proof("security", 0.85, "the list is known in full, and has no CSRF check", site)
        yield Claim("csrf-off", site, "The middleware keeps sessions, but checks no CSRF token.", (evidence,))
