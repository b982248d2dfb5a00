"""Tells a text that could be a real credential from a label, a template or the name of one."""

from __future__ import annotations

import re

from vulnagent.agents import clues, paths
from vulnagent.analysis import ir, names
from vulnagent.analysis.claim import Claim, doubt
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import Value
from vulnagent.core.finding import Evidence

RULE = "hardcoded-credential"

_NOT_A_VALUE = re.compile(
    r"""(?x)
      \W* | .{0,2} | [xX*]+ | <.*>                          # blank, masked, or a gap to fill
    | .*(\{\w*\}|%\(?\w*\)?s|\$\{.*\}).*                    # a template
    | \w+://[^@]* | [~.]?/.* | (?i:.*\.(html|txt|pem|key|json|py))  # where something is kept
    | -{1,2}[a-z-]+                                         # a command's option
    | [A-Za-z_]+(\.[A-Za-z_]+){2,} | [A-Z]+(_[A-Z]+)+       # a dotted name, or a variable's
    | (?i:none|null|true|false|n/a|redacted|hidden)
    """
)
_PROSE = re.compile(r"[^\W\d_]+[,:]?( [^\W\d_]+[,.:!?]?)+|[^\W\d_]+(:\s*|\.)")
_IDENTIFIER = re.compile(r"[A-Za-z_.:/-]+")
_STAND_IN = re.compile(r"(?i)^your[-_ ]|[-_ ]here$|placeholder|dummy|example|^fake|^xxx")
_GENERATED = re.compile(r"(?=.*\d.*\d)(?=.*[A-Za-z])[\w+/=-]{20,}")
_IN_ADDRESS = re.compile(r"(?i)\w://[^/:@\s]*:([^/@\s{%$<]{3,})@[\w\[]|\b(?:password|pwd)=([^\s;&{%$<'\"]{3,})")
_IN_DATA_SOURCE = re.compile(r"[\w.-]+:([^/@\s{%$<]{3,})@(?:tcp\(|unix\(|/)")
_KNOWN_FORMATS = re.compile(
    r"""(?x)
      AKIA[0-9A-Z]{16}                                      # AWS
    | gh[pousr]_\w{36}                                      # GitHub
    | xox[abp]-[\w-]{20,}                                   # Slack
    | sk_live_\w{20,}                                       # Stripe
    | -----BEGIN[A-Z ]*PRIVATE[ ]KEY-----\s+[\w+/]{40}
    """
)
_MADE_UP = {("my", "secret"), ("super", "secret"), ("very", "secret"), ("top", "secret")}
_ACCOUNTS = {"admin", "root", "default", "db", "database", "mysql", "postgres", "redis", "smtp", "mail", "ftp"}
"""Words for whose password it is."""
_NAMES_SOMETHING = {(word,) for word in ("key", "param", "prop", "property", "attr", "pref", "setting", "column")}
"""As in `KEY_SMTP_PASSWORD`, which holds the name of a setting."""
_NAMES_A_SLOT = {(word, "key") for word in ("var", "ctx", "context")}
"""As in `authContextKey`, under which something is kept."""
_NOT_PRIVATE = {"public", "publishable", "pub", "site", "cache", "session", "cookie", "primary", "idempotency"}
"""Words for keys that are shown to everyone, or only look something up."""


def claim(site: Site, message: str, evidence: Evidence, secrets: list[str]) -> Claim:
    escaped = [repr(secret)[1:-1] for secret in secrets]
    found = Claim(RULE, site, message, (evidence,), secrets=(*secrets, *escaped))
    if all(map(_STAND_IN.search, secrets)):
        return found.adding(doubt(0.15, "the value looks like a stand-in that is meant to be replaced"))
    return found


def could_be_secret(text: str) -> bool:
    is_prose = _PROSE.fullmatch(text) and text[0].isupper()
    return not is_prose and not _NOT_A_VALUE.fullmatch(text)


def secrets_in(value: Value) -> list[str]:
    return [] if names_an_option(value) else list(filter(could_be_secret, value.strings))


def secrets_under(name: str, value: Value, *, is_fallback: bool = False) -> list[str]:
    """Those that the name shows to be credentials. What stands in for a missing one is never a mere label."""
    if names.is_credential(name):
        return [text for text in secrets_in(value) if is_fallback or not _is_label(text, name)]
    words = names.words(name)
    may_be_private = words[-1:] in (("key",), ("token",)) and _NOT_PRIVATE.isdisjoint(words)
    return [text for text in value.strings if may_be_private and name.isupper() and _is_generated(text)]


def embedded_in(value: Value) -> list[str]:
    """Those that show by their form: a password in an address, or a provider's token."""
    addresses = (_IN_ADDRESS.search(text) or _IN_DATA_SOURCE.match(text) for text in value.strings if "\n" not in text)
    passwords = [match[1] or match[2] for match in addresses if match]
    return passwords + list(filter(_KNOWN_FORMATS.search, value.strings))


def names_an_option(value: Value) -> bool:
    """In `get("mail", "smtp_password")` the second text is an option's name, though it stands where a default does."""
    literal = value.site
    if literal is None or not all(map(names.is_credential, value.strings)):
        return False
    for node in ir.expressions(literal.function):
        if isinstance(node, ir.Call) and paths.callee_name(node) == "get" and len(node.arguments) > 1:
            section, option = node.arguments[0].value, node.arguments[1].value
            if option.span == literal.span:
                return not names.is_credential(clues.text_of(section))
    return False


def _is_generated(text: str) -> bool:
    longest_run = max(map(len, re.split(r"[_/-]", text)))
    return bool(_GENERATED.fullmatch(text)) and longest_run >= 16


def _is_label(text: str, name: str) -> bool:
    """`PASSWORD = "password"` names a field. `ADMIN_PASSWORD = "password"` and `SECRET = "dev-secret"` are weak."""
    said, called = names.words(text), names.words(name)
    repeats_name = said == called[:-1] or (said == called[-2:-1] and _ACCOUNTS.isdisjoint(said))
    if called[-1:] == ("key",) and repeats_name and "secret" not in said:  # as in `authUserKey = "user"`
        return True
    if called[-2:] in _NAMES_A_SLOT and _IDENTIFIER.fullmatch(text):
        return True
    if called[-2:] == ("session", "key") and _IDENTIFIER.fullmatch(text) and _names_entry(said, called):
        return True
    if called[:1] in _NAMES_SOMETHING and _IDENTIFIER.fullmatch(text) and said[-1:] == called[-1:]:
        return True
    if _IDENTIFIER.fullmatch(text) and text.count(".") > 1 and called[-1:] == ("key",):  # that of a setting
        return True
    if _IDENTIFIER.fullmatch(text) and "." in text and set(said[-1:]) & set(called):  # as in `AUTH_TOKEN = "shop.auth"`
        return True
    if not _IDENTIFIER.fullmatch(text) or said[-1:] != called[-1:] or said[:2] in _MADE_UP:
        return False
    return said == called or not ("secret" in called or _ACCOUNTS.intersection(called))


def _names_entry(said: tuple[str, ...], called: tuple[str, ...]) -> bool:
    """`CART_SESSION_KEY = "shop-cart"` says where in the session the cart is. It does not sign the session."""
    shared = set(said) & set(called)
    return len(shared) > 1 or ("secret" not in said and bool(shared - {"session", "key"}))
