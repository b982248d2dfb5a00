"""What a name says about the thing that it names."""

from __future__ import annotations

import re
from functools import cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")

_PASSWORDS = {"password", "passwd", "pwd", "passphrase", "pass", "passcode"}
_SECRETS = {"secret", "apikey", "secretkey", "ssn", "cvv", "ccn"}
_QUALIFIED = {
    "key": {"secret", "api", "private", "access", "signing", "encryption", "master", "hmac", "aes", "jwt", "auth"},
    "token": {"api", "access", "auth", "secret", "refresh", "bearer", "private", "bot", "admin"},
    "number": {"card"},
    "card": {"credit"},
}
_NOT_THE_THING = {
    "is", "has", "use", "show", "hide", "require", "requires", "allow", "check", "set", "get", "reset", "change",
    "forgot", "invalid", "wrong", "incorrect", "missing", "no", "min", "max", "hash", "hashed", "encrypted",
    "masked", "first", "second", "one", "by", "ask", "prompt", "error", "err", "msg", "field", "label", "usable",
    "unusable", "send", "update", "validate", "verify", "need", "needs", "generate", "make", "bad", "empty",
}  # fmt: skip
_ABOUT = {"file", "path", "prefix", "length", "name", "characters", "fallbacks", "id", "env", "size"}
_PERSONAL = {"ssn", "cvv", "ccn", "card", "number"}
_NUMERIC = {"id", "pk", "count", "total", "status", "code", "errno", "date", "at", "time", "price", "amount",
            "balance", "age", "year", "points", "size", "uuid", "timestamp"}  # fmt: skip
_VALIDATING = {"valid", "validate", "validator", "safe", "allowed", "permitted", "trusted", "whitelisted"}
_VALIDATING |= {"allowlist", "whitelist"}
_ANSWERING = {"render", "template", "response", "respond", "jsonify", "json", "redirect", "view", "dispatch", "url"}
_ANSWERING |= {"xml", "rss", "atom"}
_CLEANING = {"sanitize", "sanitise", "sanitized", "escape", "clean", "quote", "secure", "purify"}
_MAY_BE_SECRET = re.compile("|".join(sorted({*_PASSWORDS, *_SECRETS, *_QUALIFIED})))


@cache
def words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name))


@cache
def secret_kind(name: str) -> str | None:
    """`password` or `secret`, if the name is that of one itself and not of its field, hash or prompt."""
    found = words(name) if len(name) < 64 and " " not in name and _MAY_BE_SECRET.search(name.lower()) else ()
    if not found or _NOT_THE_THING.intersection(found):
        return None
    if found[-1] in _PASSWORDS and name != "PWD":
        return "password"
    if found[-1] in _SECRETS or _QUALIFIED.get(found[-1], set()).intersection(found[:-1]):
        return "secret"
    return "secret" if len(found) > 2 and found[:2] == ("secret", "key") and found[-1] not in _ABOUT else None


def is_credential(name: str) -> bool:
    """A secret that grants access, as against a personal one."""
    return secret_kind(name) is not None and words(name)[-1] not in _PERSONAL


@cache
def is_numeric(name: str) -> bool:
    return bool(found := words(name)) and found[-1] in _NUMERIC


def validates(name: str) -> bool:
    return not _VALIDATING.isdisjoint(words(name))


def cleans(name: str) -> bool:
    return not _CLEANING.isdisjoint(words(name))


def answers(name: str) -> bool:
    """Whether a function of this name makes a page or a response, and so sees to escaping itself."""
    return not _ANSWERING.isdisjoint(words(name))
