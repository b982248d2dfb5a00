"""Judges a weak hash or a predictable value by what it is used for."""

from __future__ import annotations

import re
from dataclasses import replace

from vulnagent.agents.security import uses
from vulnagent.agents.security.uses import Use
from vulnagent.analysis import names, text
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import Severity

_PASSWORD = frozenset({"password", "passwd", "pwd", "passphrase"})
PROTECTIVE = _PASSWORD | {
    "token", "secret", "signature", "sign", "otp", "nonce", "salt", "session", "sessionid", "csrf", "pin",
    "credential", "credentials", "auth", "apikey", "iv", "captcha", "reset", "cookie", "verification", "mfa",
}  # fmt: skip
"""Words for values that an attacker must not guess or forge."""
_PROTECTIVE_PHRASES = (
    "api key", "access key", "encryption key", "random string", "activation code", "invite code",
    "confirmation code", "security code", "recovery code", "backup code", "one time code",
)  # fmt: skip
_MADE_UP = re.compile(r"(?:^|/)(seeds?|seeders|fixtures|factories|mocks?)/")
"""Folders whose code invents sample data."""
_STORES = {"cache", "bucket"}
"""These outweigh a protective word: a key of `token_cache` is no token."""
_WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
"""RFC 6455 appends it to the handshake's key, and prescribes SHA-1 for the two."""

HARMLESS = {
    "weak-hash": {
        "cache", "cached", "etag", "checksum", "fingerprint", "gravatar", "avatar", "bucket", "shard", "dedupe",
        "dedup", "filename", "file", "path", "color", "colour", "seed", "name", "suffix", "slug", "version",
        "revision", "id", "uid", "identifier", "lock", "index", "md5sum", "pwned", "websocket", "accept", "seen",
        "memo", "css", "asset", "unique",
    },
    "predictable-value": {
        "sleep", "delay", "jitter", "backoff", "wait", "timeout", "interval", "retry", "color", "colour", "sample",
        "sampling", "shuffle", "lorem", "word", "words", "sentence", "dice", "roll", "quote", "joke", "tip", "fake",
        "mock", "dummy", "demo", "noise", "weight", "cull", "port", "host", "server", "replica", "index", "greeting",
        "seed", "featured", "range", "username", "nickname",
    },
}  # fmt: skip
"""For each rule, words for the uses in which the weakness costs nothing."""


def judge(analysis: Analysis, claim: Claim) -> Claim:
    """The nearest telling name decides, but a harmless one yields to a protective one in the same function."""
    site = claim.site
    claim = replace(claim, flaw=line_of(site))
    if _hashes_websocket_key(analysis, site):
        return _harmless(claim, Use(("websocket", "handshake"), site))
    if claim.rule == "predictable-value" and (folder := _MADE_UP.search(site.path)):
        return _harmless(claim, Use((folder[1],), site))
    found = _uses(analysis, claim)
    protects_here = any(_purpose(use) for use in found if use.site.function is site.function)
    for use in found:
        if purpose := _purpose(use):
            return _protecting(claim, use, purpose)
        if not protects_here and (use.is_harmless or HARMLESS[claim.rule].intersection(use.words)):
            return _harmless(claim, use)
    claim = claim.adding(proof("security", 0.75, "the call is resolved, but its use is unknown", site))
    if claim.rule == "predictable-value" and not analysis.reached_from(site.function):
        return claim.adding(doubt(0.4, "no request reaches it, and nothing suggests that it protects something"))
    return claim


def line_of(site: Site) -> tuple[str, int]:
    """`md5(uniqid(rand()))` makes one value, and is one flaw of each rule."""
    return site.path, site.function.module.source.line_of(site.span[0])


def _hashes_websocket_key(analysis: Analysis, site: Site) -> bool:
    calls = (call for node, call in analysis.calls(site.function) if node.span == site.span)
    hashed = (pattern for call in calls for value in call.arguments.values() for pattern in text.patterns(value))
    return any(pattern.endswith(_WEBSOCKET_GUID) for pattern in hashed)


def _uses(analysis: Analysis, claim: Claim) -> list[Use]:
    site = claim.site
    found = list(uses.of(analysis, site))
    keys_a_store = any(_STORES.intersection(use.words) for use in found)
    if claim.rule == "weak-hash":
        secrets = _PASSWORD if keys_a_store else _PASSWORD | {"secret"}
        found.insert(0, Use(tuple(sorted(uses.words_of_arguments(site) & secrets)), site))
    caches = tuple(word for word in names.words(site.path) if word.startswith("cache"))
    return [*found, Use(caches, site)]


def _purpose(use: Use) -> str | None:
    words = set(use.words)
    if words & _STORES:
        return None
    phrases = (phrase for phrase in _PROTECTIVE_PHRASES if words.issuperset(phrase.split()))
    return min(words & PROTECTIVE, default=None) or next(phrases, None)


def _protecting(claim: Claim, use: Use, purpose: str) -> Claim:
    evidence = proof("security", 1.0, f"the name `{'_'.join(use.words)}` shows that it protects something", use.site)
    message = f"{claim.message.removesuffix('.')}, and the result is used for security ({purpose})."
    severity = Severity.HIGH if _PASSWORD.intersection(use.words) else Severity.MEDIUM
    return replace(claim, message=message, severity=severity).adding(evidence)


def _harmless(claim: Claim, use: Use) -> Claim:
    how = "it goes to a cache or a timer" if use.is_harmless else f"it is used for `{'_'.join(use.words)}`"
    resolved = proof("security", 0.75, "the call is resolved", claim.site)
    return claim.adding(resolved, doubt(0.9, f"{how}, which protects nothing", use.site))
