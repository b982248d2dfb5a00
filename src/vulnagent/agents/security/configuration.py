"""Settings that turn a protection off."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import paths
from vulnagent.agents.security import bindings, misuse
from vulnagent.agents.security.bindings import Binding, Form
from vulnagent.analysis import names
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.interpreter.operands import holds
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.values import UNKNOWN
from vulnagent.core.finding import Severity

_TELLTALE_SETTINGS = {"INSTALLED_APPS", "ROOT_URLCONF", "SECRET_KEY", "ALLOWED_HOSTS", "SQLALCHEMY_DATABASE_URI"}
"""Only an application's settings have these."""
_CONFIGURATION = {"settings", "config", "configuration"}
_DEVELOPMENT = {"dev", "development", "local", "test", "testing", "debug", "example", "sample"}
"""Words of files and classes that production does not load."""
_BROKEN_HASHERS = ("MD5PasswordHasher", ".SHA1PasswordHasher", "UnsaltedSHA1PasswordHasher")
_LISTS_OF_MIDDLEWARE = {"MIDDLEWARE", "MIDDLEWARE_CLASSES"}


def review(analysis: Analysis, function: Function) -> Iterator[Claim]:
    place = function.name if function.kind is Kind.CLASS else function.module.path.rpartition("/")[2]
    checks = (_unsafe_values, _sessions_without_csrf, _broken_password_hasher)
    for claim in (claim for check in checks for claim in check(analysis, function)):
        is_for_development = _DEVELOPMENT.intersection(names.words(place))
        yield claim.adding(doubt(0.6, f"`{place}` is meant for development")) if is_for_development else claim


def _unsafe_values(analysis: Analysis, function: Function) -> Iterator[Claim]:
    mentioned = function.mentions | function.variables | function.stores
    settings = analysis.shelf.of(function.module.language).settings
    for setting in (each for each in settings if mentioned.intersection(each.names)):
        for binding in bindings.of(analysis, function):
            is_set = binding.name in setting.names and binding.value.constants and _is_configuration(binding)
            if is_set and holds(analysis.classes, binding.value, setting.value):
                evidence = proof("security", 0.9, f"`{binding.name}` is set to a known value", binding.site)
                message = f"{setting.note[0].upper()}{setting.note[1:]}."
                yield misuse.unless_asked_for(analysis, Claim(setting.misuse, binding.site, message, (evidence,)))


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


def _broken_password_hasher(analysis: Analysis, function: Function) -> Iterator[Claim]:
    """Only the first hasher stores passwords. Under a condition, it is there to speed up tests."""
    for binding in bindings.of(analysis, function) if "PASSWORD_HASHERS" in function.variables else ():
        first = binding.value.fields.get((0,), UNKNOWN).strings if binding.name == "PASSWORD_HASHERS" else []
        if any(name.endswith(_BROKEN_HASHERS) for name in first) and not any(paths.conditions_at(binding.site)):
            message = "Passwords are stored with a broken hash function."
            evidence = proof("security", 0.9, "it is the first hasher in the list", binding.site)
            yield Claim("weak-hash", binding.site, message, (evidence,), Severity.HIGH)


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
