"""Passwords and keys that are written into the code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents.security import bindings
from vulnagent.analysis import ir, names
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import SECRETS, Site
from vulnagent.analysis.values import Value
from vulnagent.core.finding import Evidence

RULE = "hardcoded-credential"

_NOT_A_VALUE = re.compile(
    r"""(?x) \W* | .{0,2} | .*(\{\w*\}|%\(?\w*\)?s|\$\{.*\}).*
    | <.*> | [xX*]+ | \w+://[^@]* | [~.]?/.* | -{1,2}[a-z-]+
    | [A-Za-z_]+(\.[A-Za-z_]+){2,} | (?i:none|null|true|false|n/a|redacted|hidden|.*\.(html|txt|pem|key|json|py))
    | [A-Z]+(_[A-Z]+)+"""
)
_PROSE = re.compile(r"[^\W\d_]+[,:]?( [^\W\d_]+[,.:!?]?)+|[^\W\d_]+(:\s*|\.)")
_STAND_IN = re.compile(r"(?i)^your[-_ ]|[-_ ]here$|placeholder|dummy|example|^fake|^xxx")
_IN_ADDRESS = re.compile(r"(?i)\w://[^/:@\s]*:([^/@\s{%$<]{3,})@[\w\[]|\b(?:password|pwd)=([^\s;&{%$<'\"]{3,})")
_KNOWN_FORMATS = re.compile(
    r"AKIA[0-9A-Z]{16}|gh[pousr]_\w{36}|xox[abp]-[\w-]{20,}|sk_live_\w{20,}|-----BEGIN [A-Z ]*PRIVATE KEY-----\s+[\w+/]{40}"
)


def review(analysis: Analysis, function: Function) -> Iterator[Claim]:
    """One claim for each literal, where it is written."""
    claims: dict[Site, Claim] = {}
    for literal, claim in (*_used(analysis, function), *_named(analysis, function), *_compared(analysis, function)):
        claims.setdefault(literal, claim if claim.flaw else replace(claim, flaw=(function.module, claim.secrets)))
    yield from claims.values()


def _claim(site: Site, message: str, evidence: Evidence, secrets: list[str]) -> Claim:
    claim = Claim(RULE, site, message, (evidence,), secrets=(*secrets, *(repr(each)[1:-1] for each in secrets)))
    if all(map(_STAND_IN.search, secrets)):
        return claim.adding(doubt(0.15, "the value looks like a stand-in that is meant to be replaced"))
    return claim


def _used(analysis: Analysis, function: Function) -> Iterator[tuple[Site, Claim]]:
    """Literals that a library takes as a key or a password."""
    for misuse in analysis.misuses(function):
        if misuse.rule != RULE:
            continue
        evidence = proof("security", 1.0, "a library uses it as a credential", misuse.site)
        if misuse.literal is None:
            call = next((call for node, call in analysis.calls(function) if node.span == misuse.site.span), None)
            values = [value for value in (call.arguments.values() if call else ()) if _embedded(value)]
            if values and not _is_named(values[0], misuse.site):
                yield (
                    values[0].site or misuse.site,
                    _claim(misuse.site, "The address holds a password.", evidence, _embedded(values[0])),
                )
        elif (
            (secrets := [each for each in misuse.literal.strings if each.strip()])
            and not _is_named(misuse.literal, misuse.site)
            and (misuse.literal.constants or _secrets(misuse.literal, ""))
        ):
            yield (
                misuse.literal.site or misuse.site,
                _claim(misuse.site, "A key or password is written in the code.", evidence, secrets),
            )


def _is_named(value: Value, use: Site) -> bool:
    """Whether the literal is reported where it is assigned, as it is when that is under a telling name."""
    if value.site is None or (value.site.function is use.function and use.span[0] <= value.site.span[0] < use.span[1]):
        return False
    start, end = value.site.span
    for node in ir.expressions(value.site.function):
        if isinstance(node, ir.Assign) and node.span[0] <= start and end <= node.span[1]:
            target = node.target
            name = getattr(target.key, "value", "") if isinstance(target, ir.Item) else getattr(target, "name", "")
            return bool(_embedded(value) or (names.is_credential(str(name)) and _secrets(value, str(name))))
    return False


def _named(analysis: Analysis, function: Function) -> Iterator[tuple[Site, Claim]]:
    for name, value, site, form, _ in bindings.of(analysis, function):
        literal = value.site
        if literal is None or literal.function is not function or not site.span[0] <= literal.span[0] < site.span[1]:
            continue
        if secrets := _embedded(value):
            evidence = proof("security", 0.85, "the text has the form of a credential", site)
            yield literal, _claim(site, f"`{name}` holds a password or a key.", evidence, secrets)
        elif names.is_credential(name) and (secrets := _secrets(value, name)):
            how = "is" if value.constants else "falls back on a value"
            evidence = proof(
                "security", 0.85 if value.constants else 0.8, f"the name `{name}` says that it is a credential", site
            )
            claim = _claim(site, f"`{name}` {how} written in the code.", evidence, secrets)
            # The rows of a table of accounts go together.
            yield literal, replace(claim, flaw=(function, name) if form in ("entry", "keyword") else None)


def _compared(analysis: Analysis, function: Function) -> Iterator[tuple[Site, Claim]]:
    for summary in analysis.summaries.get(function, ()):
        for node, operands in summary.comparisons.items():
            for value, other, written in ((*operands, node.operands[-1]), (*operands[::-1], node.operands[0])):
                is_password = any(taint.kind in SECRETS and "submitted" in taint.marks for taint in value.taints)
                if (
                    node.op is ir.Op.EQUAL
                    and is_password
                    and isinstance(written, ir.Constant)
                    and (secrets := _secrets(other, ""))
                ):
                    site = Site(function, node.span)
                    evidence = proof("security", 0.95, "a submitted password is compared with it", site)
                    claim = _claim(site, "A credential is compared with one written in the code.", evidence, secrets)
                    yield other.site or site, replace(claim, flaw=(function, "compared"))


def _secrets(value: Value, name: str) -> list[str]:
    """The texts that could be a real credential, and not a label, a template or the name of one."""

    def is_label(text: str) -> bool:
        words = names.words(text)
        is_name = re.fullmatch(r"[A-Za-z_.:-]+", text) and words[-1:] == names.words(name)[-1:]
        return bool(_PROSE.fullmatch(text) and text[0].isupper()) or bool(is_name and not _weak(text, name))

    return [text for text in value.strings if not _NOT_A_VALUE.fullmatch(text) and not is_label(text)]


def _weak(text: str, name: str) -> bool:
    """`SECRET_KEY = "dev-secret-key"` is a key that says what it is; `PASSWORD = "password"` names a field."""
    return (
        names.secret_kind(name) == "secret" and "secret" in names.words(name) and names.words(text) != names.words(name)
    )


def _embedded(value: Value) -> list[str]:
    found = [match[1] or match[2] for text in value.strings if (match := _IN_ADDRESS.search(text)) and "\n" not in text]
    return found + [text for text in value.strings if _KNOWN_FORMATS.search(text)]
