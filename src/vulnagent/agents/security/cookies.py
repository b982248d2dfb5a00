"""Judges a cookie's missing flag. One that is merely left out matters only on a cookie worth stealing."""

from __future__ import annotations

from dataclasses import replace

from vulnagent.agents.clues import has_kind
from vulnagent.agents.security.purposes import PROTECTIVE
from vulnagent.analysis import names, text
from vulnagent.analysis.claim import Claim, doubt
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.values import UNKNOWN, constant

_IDENTIFYING = {"sid", "jwt", "login", "remember", "access", "refresh", "user", "key"}
_WORTH_STEALING = (PROTECTIVE - {"cookie", "csrf"}) | _IDENTIFYING
"""Scripts are meant to read a CSRF cookie."""


def judge(claim: Claim, given: Arguments) -> Claim:
    name = given.get(0, "key") or given.get(0, "name") or UNKNOWN
    value = given.get(1, "value") or UNKNOWN
    if whole := next((each for each in given.positional if "#name" in each.fields), None):  # a cookie as an object
        name, value = whole.fields["#name"], whole.fields.get("#value", UNKNOWN)
    if [header.lower() for header in name.strings] == ["set-cookie"]:
        name = constant(text.patterns(value)[0].partition("=")[0])
    if value.truth is False:
        return claim.adding(doubt(0.9, "the call only clears the cookie"))
    flag = claim.rule.removeprefix("cookie-not-")
    is_turned_off = any(keyword.replace("_", "").endswith(flag) for keyword in given.keywords)
    if is_turned_off or not name.strings:
        return claim
    claim = replace(claim, flaw=(claim.site.function, name.strings[0], *sorted(given.keywords)))
    if _WORTH_STEALING.intersection(names.words(name.strings[0])) or has_kind(value, "identity", "secret", "password"):
        return claim
    return claim.adding(doubt(0.65, "nothing suggests that this cookie identifies the caller"))
