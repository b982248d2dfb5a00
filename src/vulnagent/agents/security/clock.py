"""Tokens that are made from the time, with nothing random or secret added."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import clues, paths
from vulnagent.agents.security import uses
from vulnagent.analysis import ir, names
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.summary import Misuse
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import Severity

_TOKEN_ENDINGS = ("_token", "_otp", "_session_id", "_sessionid", "_api_key", "_reset_code", "_password")
"""A name must end so: `token_expiry` is rightly a time."""
_UNGUESSABLE = {"secret", "secrets", "key", "salt", "random", "urandom", "uuid", "hmac", "sign", "password"}
_RESHAPING = {
    "str", "int", "hex", "round", "format", "encode", "decode", "timestamp", "strftime", "isoformat",
    "sha256", "sha512", "digest", "hexdigest", "b64encode", "urlsafe_b64encode",
    "Unix", "UnixNano", "UnixMilli", "String", "Sprint", "Sprintf", "Itoa", "FormatInt", "Sum256", "EncodeToString",
    "hash", "base64_encode", "dechex", "strval", "<number>", "toString", "substring", "slice",
}  # fmt: skip
"""Calls whose result anyone can work out. MD5 and SHA-1 are left out: such a token is reported as `weak-hash`."""


def is_read_by(misuse: Misuse) -> bool:
    return misuse.callee.startswith(("time.", "datetime.")) or misuse.note == "the time can be guessed"


def review(reading: Site) -> Iterator[Claim]:
    """Nearly every reading of the clock is innocent, so the others are not even listed as dismissed."""
    if name := _token_made_from(reading):
        message = f"`{name}` is made from the time, which an attacker can guess."
        evidence = proof("security", 0.85, "nothing random or secret is mixed in", reading)
        yield Claim("predictable-value", reading, message, (evidence,), Severity.MEDIUM)


def _token_made_from(clock: Site) -> str | None:
    for steps, is_returned in uses.trails(clock):
        statement = steps[0]
        value = statement.value if isinstance(statement, ir.Assign) else statement
        if clues.words_in(value) & _UNGUESSABLE or not all(map(_only_reshapes, steps[:-1])):
            return None
        if isinstance(statement, ir.Assign) and _is_token(name := clues.name_of(statement.target)):
            return name
        if is_returned and _is_token(clock.function.name):
            return clock.function.name
    return None


def _only_reshapes(step: ir.Expr) -> bool:
    if isinstance(step, ir.Call):
        return paths.callee_name(step) in _RESHAPING
    if isinstance(step, ir.Operation):
        return step.op in (ir.Op.CONCAT, ir.Op.ADD, ir.Op.MULTIPLY, ir.Op.MODULO, ir.Op.SLICE)
    return isinstance(step, ir.Assign | ir.Attribute)


def _is_token(name: str) -> bool:
    words = names.words(name)
    return bool(words) and words[0] not in ("is", "last") and "_".join(("", *words)).endswith(_TOKEN_ENDINGS)
