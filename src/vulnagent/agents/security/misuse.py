"""Calls that are unsafe by themselves, each judged by what it is given and what it is for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents import clues, helpers, paths
from vulnagent.agents.security import archives, clock, cookies, flows, purposes, uses
from vulnagent.analysis import ir, names
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis, Flow
from vulnagent.analysis.summary import Misuse
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import Severity

_TLS_OPTIONS: tuple[set[str], ...] = (
    {"verify", "ssl"},
    {"verify", "tls"},
    {"verify", "cert"},
    {"insecure"},
    {"unverified"},
)
_TLS_OPTIONS += ({"validate", "cert"}, {"assert", "hostname"})
_TLS_OPTIONS += ({"skip", "verify"}, {"self", "signed"}, *({"ignore", word} for word in ("tls", "ssl", "cert")))
"""Words of an option by which the user chooses whether certificates are checked."""
_FIELD_OF = re.compile(r"([\w.]+)\.(?:\w+ *=[^=]|setopt\()")

_SLOW_HASHES = {"hashpw", "checkpw", "bcrypt", "scrypt", "argon", "pbkdf"}


def review(analysis: Analysis, function: Function) -> Iterator[Claim]:
    misuses = {(each.rule, each.site): each for each in analysis.misuses(function)}
    weak_hashes = [site for rule, site in misuses if rule == "weak-hash"]
    hashed = [flow for flow in analysis.flows.get(function, ()) if _hashes_password(flow)]
    for (rule, site), misuse in misuses.items():
        # A password that is given to `update` can only be matched with the function's one hash.
        passwords = [flow for flow in hashed if flow[0].site == site or weak_hashes == [site]]
        if rule == "weak-hash" and passwords:
            yield _on_password(_claim(misuse), passwords[0])
        elif clock.is_read_by(misuse):
            yield from clock.review(site)
        elif rule == "archive-traversal":
            yield archives.judge(analysis, _judged(analysis, _claim(misuse)), misuse.callee)
        elif rule != "hardcoded-credential":
            yield _judged(analysis, _claim(misuse))
    if not weak_hashes:
        yield from (_fast_hash(analysis, flow) for flow in hashed)


def _fast_hash(analysis: Analysis, flow: Flow) -> Claim:
    claim = flows.claim_of("fast-password-hash", flow)
    slow = next((use.site for use in uses.of(analysis, claim.site) if _SLOW_HASHES.intersection(use.words)), None)
    return claim.adding(doubt(0.9, "it only shortens the password for a slow hash", slow)) if slow else claim


def _hashes_password(flow: Flow) -> bool:
    sink, taint, _ = flow
    return sink.name == "digest" and taint.kind == "password"


def _claim(misuse: Misuse) -> Claim:
    note = misuse.note or "this call is unsafe"
    return Claim(misuse.rule, misuse.site, f"{note[0].upper()}{note[1:]}.", ())


def _on_password(claim: Claim, flow: Flow) -> Claim:
    trace = flow[1].trace
    evidence = proof("security", 1.0, "a password flows into it", trace.steps()[0][0] if trace else claim.site)
    message = f"{claim.message.removesuffix('.')}, and it hashes a password."
    return replace(claim, message=message, severity=Severity.HIGH, flaw=purposes.line_of(claim.site)).adding(evidence)


def _judged(analysis: Analysis, claim: Claim) -> Claim:
    site = claim.site
    if claim.rule in purposes.HARMLESS:
        return purposes.judge(analysis, claim)
    claim = claim.adding(proof("security", 0.9, "the call is resolved and its arguments are known", site))
    if claim.rule == "weak-cipher" and site.function.module.typed:  # there it takes a call for each block
        return replace(claim, flaw=(site.path, site.text().partition("(")[0]))
    if claim.rule.startswith("cookie-"):
        given = next(call.arguments for node, call in analysis.calls(site.function) if node.span == site.span)
        return cookies.judge(claim, given)
    if claim.rule == "permissive-cors" and not _allows_credentials(site.function):
        return replace(claim, severity=Severity.LOW)
    return unless_asked_for(analysis, claim)


def unless_asked_for(analysis: Analysis, claim: Claim) -> Claim:
    """The checks of the chain and of the host's name are often switched off together, as fields of one object."""
    if claim.rule != "tls-check-off":
        return claim
    site = claim.site
    if owner := _FIELD_OF.match(site.text()):
        claim = replace(claim, flaw=(site.function, paths.block_at(site), owner[1]))
    option = _tls_option(analysis, site)
    return claim.adding(doubt(0.65, "it happens only if the user asks for it", option)) if option else claim


def _tls_option(analysis: Analysis, site: Site) -> Site | None:
    """A condition around the call, or a key that picks its argument from a table."""
    function = site.function
    tests = [test for test, _ in paths.conditions_at(site)]
    lookups = (node for node in ir.expressions(function) if isinstance(node, ir.Item))
    keys = [lookup.key for lookup in lookups if clues.encloses(site, Site(function, lookup.span))]
    for choice in (*tests, *keys):
        wordings = (helpers.words_in(summary, choice) for summary in analysis.summaries[function])
        if any(option <= words for words in wordings for option in _TLS_OPTIONS):
            return Site(function, choice.span)
    return None


def _allows_credentials(function: Function) -> bool:
    """Without them a browser sends no cookies, so other origins read only what anyone can."""
    return any("credentials" in names.words(name) for name in function.mentions)
