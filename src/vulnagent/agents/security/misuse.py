"""Calls that are unsafe by themselves. Hashes and random numbers are judged by what they are used for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents.access import has_kind
from vulnagent.agents.security import flows, uses
from vulnagent.analysis import names
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis, Flow
from vulnagent.analysis.summary import Misuse
from vulnagent.analysis.values import UNKNOWN
from vulnagent.core.finding import Severity

_PASSWORD = {"password", "passwd", "pwd", "passphrase"}
_PROTECTS = _PASSWORD | {"token", "secret", "signature", "sign", "otp", "nonce", "salt", "session", "sessionid", "csrf",
                         "pin", "credential", "credentials", "auth", "apikey", "iv", "captcha", "reset", "cookie",
                         "verification", "mfa"}  # fmt: skip
_HARMLESS = {
    "weak-hash": {"cache", "cached", "etag", "checksum", "fingerprint", "gravatar", "avatar", "bucket", "shard",
                  "dedupe", "dedup", "filename", "file", "path", "color", "colour", "seed", "name", "suffix", "slug",
                  "version", "revision", "id", "uid", "identifier", "lock", "index", "md5sum", "pwned", "websocket",
                  "accept", "seen", "memo"},
    "predictable-value": {"sleep", "delay", "jitter", "backoff", "wait", "timeout", "interval", "retry", "color",
                          "colour", "sample", "sampling", "shuffle", "lorem", "word", "words", "sentence", "dice",
                          "roll", "quote", "joke", "tip", "fake", "mock", "dummy", "demo", "noise", "weight", "cull",
                          "port", "host", "server", "replica", "index", "greeting", "seed", "featured", "range"},
}  # fmt: skip
_WORTH_STEALING = _PROTECTS - {"cookie", "csrf"} | {
    "sid",
    "jwt",
    "login",
    "remember",
    "access",
    "refresh",
    "user",
    "key",
}
_TOKENISH = ({"api", "key"}, {"access", "key"}, {"encryption", "key"}, {"random", "string"}, {"activation", "code"},
             {"invite", "code"}, {"confirmation", "code"})  # fmt: skip


def review(analysis: Analysis, function: Function) -> Iterator[Claim]:
    found = {(m.rule, m.site): m for m in analysis.misuses(function) if m.rule != "hardcoded-credential"}
    digests = [
        flow for flow in analysis.flows.get(function, ()) if flow[0].name == "digest" and flow[1].kind == "password"
    ]
    broken = [misuse for misuse in found.values() if misuse.rule == "weak-hash"]
    for misuse in found.values():
        note = misuse.note or "this call is unsafe"
        claim = Claim(misuse.rule, misuse.site, f"{note[0].upper()}{note[1:]}.", ())
        if misuse in broken and (own := [f for f in digests if f[0].site == misuse.site or len(broken) == 1]):
            yield _on_password(claim, own[0])
        elif misuse.rule.startswith("cookie-"):
            yield _by_cookie(analysis, claim)
        elif misuse.rule in _HARMLESS:
            yield _by_use(analysis, claim, misuse)
        else:
            yield claim.adding(proof("security", 0.9, "the call is resolved and its arguments are known", misuse.site))
    for flow in digests if not broken else ():
        yield flows.claim_of("fast-password-hash", flow)


def _on_password(claim: Claim, flow: Flow) -> Claim:
    site = flow[1].trace.steps()[0][0] if flow[1].trace else claim.site
    evidence = (proof("security", 1.0, "a password flows into it", site),)
    return Claim(claim.rule, claim.site, f"{claim.message[:-1]}, and it hashes a password.", evidence, Severity.HIGH)


def _by_use(analysis: Analysis, claim: Claim, misuse: Misuse) -> Claim:
    rule, site = claim.rule, claim.site
    found = list(uses.of(analysis, site))
    if rule == "weak-hash":
        found.insert(0, uses.Use(tuple(sorted(uses.inputs(site.function, site) & (_PASSWORD | {"secret"}))), site))
    found.append(uses.Use(tuple(w for w in names.words(site.path) if w.startswith("cache")), site))
    for words, where in found:
        purpose = sorted(_PROTECTS.intersection(words)) or [" ".join(words) for pair in _TOKENISH if pair <= set(words)]
        harmless = sorted(set(words) & (_HARMLESS[rule] | {uses.HARMLESS_CALL}))
        if purpose and "cache" not in harmless:
            evidence = proof("security", 1.0, f"the name `{'_'.join(words)}` shows that it protects something", where)
            message = f"{claim.message[:-1]}, and the result serves as a {purpose[0]}."
            return Claim(rule, site, message, (evidence,), Severity.HIGH if _PASSWORD & set(words) else Severity.MEDIUM)
        if harmless and not any(
            _PROTECTS.intersection(other.words) for other in found if other.site.function is site.function
        ):
            reason = "it goes to a cache or a timer" if harmless[0][0] == "<" else f"it is used for `{'_'.join(words)}`"
            return claim.adding(
                proof("security", 0.75, "the call is resolved", site),
                doubt(0.9, f"{reason}, which protects nothing", where),
            )
    claim = claim.adding(proof("security", 0.75, "the call is resolved, but its use is unknown", site))
    if rule == "predictable-value" and not analysis.reached_from(site.function):
        return claim.adding(doubt(0.4, "no request reaches it, and nothing suggests that it protects something"))
    return claim


def _by_cookie(analysis: Analysis, claim: Claim) -> Claim:
    """A flag that is merely left out matters only on a cookie worth stealing."""
    site = claim.site
    given = next(call.arguments for node, call in analysis.calls(site.function) if node.span == site.span)
    name, value = given.get(0, "key") or given.get(0, "name") or UNKNOWN, given.get(1, "value") or UNKNOWN
    claim = claim.adding(proof("security", 0.9, "the call is resolved and its arguments are known", site))
    flag = claim.rule.removeprefix("cookie-not-")
    if value.truth is False:
        return claim.adding(doubt(0.9, "the call only clears the cookie"))
    if any(keyword.replace("_", "").endswith(flag) for keyword in given.keywords) or not name.strings:
        return claim
    claim = replace(claim, flaw=(site.function, name.strings[0], *sorted(given.keywords)))
    if _WORTH_STEALING.intersection(names.words(name.strings[0])) or has_kind(value, "identity", "secret", "password"):
        return claim
    return claim.adding(doubt(0.65, "nothing suggests that this cookie identifies the caller"))
