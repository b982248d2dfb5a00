"""Makes a claim of each value that reaches a place where its kind does not belong."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from vulnagent.agents.security import callers
from vulnagent.analysis import names
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.results import Analysis, Flow
from vulnagent.analysis.summary import Sink
from vulnagent.analysis.taint import DECODED, IN_GLOBAL, INPUT, WILD_GUESS, Site, Taint
from vulnagent.analysis.text import QUOTES
from vulnagent.core.finding import Evidence, Severity
from vulnagent.knowledge.catalogue import weaknesses

_JUDGED_ELSEWHERE = {"idor", "catastrophic-regex", "fast-password-hash"}
_AS_SENT = frozenset({"REQUEST_URI", "QUERY_STRING"})
_OF_ADDRESSES = frozenset({"url", "uri", "link", "endpoint", "feed", "webhook"})
_MOST_ALIKE = 3
_LONG_PATH = 5
"""In functions."""
_SUBJECTS = {
    "remote": "Input from the network",
    "local": "Local input",
    "library": "A caller's argument",
    "stored": "Text from the database",
    "password": "A password",
    "secret": "A secret",
    "error": "An exception's text",
}
_RUNS_ITS_ARGUMENT = re.compile(
    r"""(?x) (^|[\t/]) (
        ((ba|z|da|k)?sh | cmd(\.exe)? | powershell(\.exe)? | pwsh | python[\d.]* | perl | node | ^\0) \t (-\w+\t)*
        (-\w*c | /[cCkK] | -Command | -e) \t [^\t]*\0
        | ssh \t [^\0]+ \t [^\t]*\0 )"""
)
_TAKES_NO_OPTIONS = re.compile(
    r"(\S*/)?(echo|printf|true|sleep)\t|[^\0]*\t(--|--end-of-options|-c\t[^\t\0]+)\t|[^\0]*\t=(\t[^\0]*)?$"
)
_OPTION_VALUES = {"git": "-C|-m|-b|--branch|--message|--depth", "rg": "-e|--regexp", "grep": "-e|--regexp"}
"""The word after one of these is its value, whatever it starts with."""


def review(analysis: Analysis, function: Function) -> Iterator[Claim]:
    flows = analysis.flows.get(function, ())
    # Where input picks the program, its options are no second flaw.
    picked = {
        s.site
        for s, t, _ in flows
        if s.name == "command-injection" and t.kind == "remote" and not (t.labels or t.guesses)
    }
    for flow in _distinct(flows):
        if flow[0].name != "argument-injection" or flow[0].site not in picked:
            yield from claims_of(flow)


def claims_of(flow: Flow) -> Iterator[Claim]:
    sink, taint, _ = flow
    if (sink.needs is None or sink.needs in taint.marks) and sink.without not in taint.marks:
        for rule in rules_of(sink, taint):
            if sink.name == "probe":
                yield from _probe(flow)
            elif rule not in _JUDGED_ELSEWHERE and _applies(rule, taint):
                yield callers.judged(_refined(rule, flow))


def _distinct(flows: Iterable[Flow]) -> Iterator[Flow]:
    """Of the flows that the Sceptic would judge alike, only the surest few."""
    seen: Counter[Hashable] = Counter()
    for flow in sorted(flows, key=lambda flow: flow[1].guesses):
        sink, taint, _ = flow
        defences = frozenset((label.clears, label.absent, label.doubts) for label in taint.labels)
        seen[key := (sink.name, sink.site, taint.kind, taint.marks, defences)] += 1
        if seen[key] <= _MOST_ALIKE:
            yield flow


def rules_of(sink: Sink, taint: Taint) -> list[str]:
    kind = "remote" if taint.kind in INPUT else taint.kind
    return [w.rule for w in weaknesses().values() if kind in w.sources and sink.name in (w.rule, *w.sinks)]


def claim_of(rule: str, flow: Flow, agent: str = "security", message: str = "") -> Claim:
    sink, taint, origin = flow
    trace = "trace" in taint.marks
    message = message or f"{'A stack trace' if trace else _SUBJECTS[taint.kind]} reaches {weaknesses()[rule].reaches}"
    message += f": {sink.note}." if sink.note else "."
    severity = Severity.MEDIUM if trace else None
    return Claim(rule, sink.site, message, (_proof(agent, sink, taint),), severity, sink, taint, origin)


def _proof(agent: str, sink: Sink, taint: Taint) -> Evidence:
    strength, gaps = 1.0, []
    if taint.guesses:
        strength -= 0.15 * min(taint.guesses, WILD_GUESS)
        gaps.append("part of the path is assumed: an unmodelled call, or state that requests share")
    if taint.guesses and taint.trace and len({site.function for site, _ in taint.trace.steps()}) > _LONG_PATH:
        strength -= 0.55
        gaps.append("the path is so long that some part of it is likely to be wrong")
    if sink.callee.startswith("*"):
        strength -= 0.1
        gaps.append("the sink is known by its method and text, not by its receiver's type")
    if taint.kind in ("stored", "password", "secret"):
        strength -= 0.25
        gaps.append("the value is known by its origin or its name alone")
    return proof(
        agent,
        round(max(strength, 0.1), 2),
        "; ".join(gaps) or "every call on the path is resolved or modelled",
        sink.site,
    )


def _probe(flow: Flow) -> Iterator[Claim]:
    """Asking about a file is a small leak by itself, and no flaw of its own where the file is then used."""
    sink, taint, origin = flow
    used = (
        other for s in origin.reach() for at, found in s.sinks.items() if at.name == "path-traversal" for other in found
    )
    if not taint.guesses and not any(other.source == taint.source for other in used):
        claim = claim_of("path-traversal", flow, message="Input picks the file whose existence is tested")
        yield replace(claim, severity=Severity.LOW, flaw=(sink.site.function, taint.source, taint.path[:1]))


def _applies(rule: str, taint: Taint) -> bool:
    """A password that the caller has just typed is theirs to see, and only such a one is known to be unhashed."""
    if rule == "sql-injection" and taint.kind == "stored":  # with no quotes around it, it is nearly always a key
        return not taint.marks.isdisjoint(QUOTES.values())
    if rule == "secret-in-response":
        return "submitted" not in taint.marks
    return rule != "plaintext-password" or "submitted" in taint.marks


def _refined(rule: str, flow: Flow) -> Claim:
    """Some flows are a narrower weakness, a lesser one, or part of a larger flaw."""
    sink, taint, _ = flow
    if rule == "argument-injection":
        return _in_command(flow)
    if sink.name == "file-or-address" and _is_address(sink, taint):
        return claim_of("ssrf", flow)
    if rule == "path-traversal" and "member" in taint.marks:
        claim = claim_of("archive-traversal", flow, message="The name of an archive's member reaches a file path")
        return replace(claim, flaw=taint.trace and taint.trace.steps()[0][0])
    if rule == "path-traversal" and sink.site.function.module.typed and taint.kind != "remote":
        is_whole = "prefixed" not in taint.marks  # whoever names the file could most likely open it anyway
        return replace(claim_of(rule, flow), severity=Severity.LOW if is_whole else None)
    if rule == "open-redirect" and any(
        isinstance(n, str) and "refer" in n.lower() for n in (taint.source, *taint.path)
    ):
        message = "The redirect goes back to the page that linked here, which may be another site's"
        return replace(claim_of(rule, flow, message=message), severity=Severity.LOW)
    if rule == "xss" and not _AS_SENT.isdisjoint(taint.path[:1]) and DECODED not in taint.path:
        message = "The address as it was sent reaches an HTML page, though most browsers encode the markup in it"
        return replace(claim_of(rule, flow, message=message), severity=Severity.LOW)
    if rule == "xss" and sink.site.function.module.body.kind is Kind.TEMPLATE:
        return replace(claim_of(rule, flow), flaw=_flaw_in_template(sink, taint))
    if rule == "prototype-pollution":
        return replace(claim_of(rule, flow), flaw=(sink.site.function, taint.source, taint.labels))
    if rule == "error-exposure":
        return replace(claim_of(rule, flow), flaw=(sink.site.function, taint.path))
    if taint.guesses and (entry := _entry_to_globals(sink, taint)):
        return replace(claim_of(rule, flow), flaw=entry)
    return claim_of(rule, flow)


def _entry_to_globals(sink: Sink, taint: Taint) -> Site | None:
    """A setting that is taken from a request and kept in a global is one flaw, however many functions use it."""
    if not (taint.trace and sink.site.function.module.dialect.shares_variables and taint.kind in INPUT):
        return None
    steps = taint.trace.steps()
    is_apart = steps[0][0].function is not sink.site.function
    return steps[0][0] if is_apart and any(note == IN_GLOBAL for _, note in steps) else None


def _is_address(sink: Sink, taint: Taint) -> bool:
    """For a call that opens either, the names in it and the input's own say which it is meant to be."""
    keys = (step for step in taint.path if isinstance(step, str) and "prefixed" not in taint.marks)
    return not _OF_ADDRESSES.isdisjoint(names.words(" ".join([sink.site.text(), *keys])))


def _in_command(flow: Flow) -> Claim:
    """What a program does with an argument depends on the words before it."""
    commands = flow[0].about
    if any(map(_RUNS_ITS_ARGUMENT.search, commands)):
        return claim_of("command-injection", flow)
    claim = claim_of("argument-injection", flow)
    is_operand = all(_TAKES_NO_OPTIONS.match(_without_values(command)) for command in commands)
    return claim.adding(doubt(1, "the program takes no options at this place")) if is_operand else claim


def _without_values(command: str) -> str:
    """With `=` in place of each option that is given an unknown value."""
    options = _OPTION_VALUES.get(command.partition("\t")[0].rpartition("/")[2])
    return re.sub(rf"\t({options})\t\0(?=\t|$)", "\t=", command) if options else command


def _flaw_in_template(sink: Sink, taint: Taint) -> Hashable:
    """A line is one flaw. So is all of one record that a page prints with escaping off."""
    template = sink.site.function
    if taint.kind == "stored" and not re.search(r"\b(safe|raw)\b", sink.site.text()):
        return template, taint.source
    return template, template.module.source.line_of(sink.site.span[0])
