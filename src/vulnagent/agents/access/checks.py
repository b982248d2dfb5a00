"""The sorts of check, and the words that code names them with."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from vulnagent.analysis.taint import Site

PRIVILEGE = frozenset({
    "admin", "administrator", "staff", "superuser", "moderator", "role", "roles", "permission", "permissions", "perm",
    "perms", "privilege", "privileged", "scope", "scopes", "acl", "owner", "can",
})  # fmt: skip
"""Words for what a caller may do."""

AUTHENTICATION = frozenset({
    "auth", "authenticated", "authenticate", "authentication", "authorize", "authorized", "authorise", "login",
    "logged", "jwt", "token", "protected", "signature", "apikey", "restricted",
})  # fmt: skip
"""Words for proving who a caller is."""

_ANYONE = {"public", "anonymous"}
_NEGATIONS = {"unauthenticated", "optional", "exempt", "not", "no", "any"}
"""As in `login_not_required` and `auth_optional`."""
_WANTS_A_USER = ({"current", "user"}, {"require", "user"}, {"api", "key"})


class Sort(StrEnum):
    """The values are roles of the library files."""

    PUBLIC = "public"
    AUTHORISES = "authorises"
    AUTHENTICATES = "authenticates"


class Check(NamedTuple):
    sort: Sort
    site: Site


def sort_named(spelling: Iterable[str]) -> Sort | None:
    """What a guard does, going by the words of its name."""
    words = set(spelling)
    if words & _ANYONE or (words & _NEGATIONS and words & AUTHENTICATION):
        return Sort.PUBLIC
    if words & PRIVILEGE:
        return Sort.AUTHORISES
    if words & AUTHENTICATION or any(phrase <= words for phrase in _WANTS_A_USER):
        return Sort.AUTHENTICATES
    return None
