"""Names the claims, and sets aside those that the team or an earlier report already knows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from vulnagent.agents import rivals
from vulnagent.agents.sceptic import Sceptic
from vulnagent.analysis import grounds
from vulnagent.analysis.claim import Claim, doubt, support
from vulnagent.analysis.ir import Expr, Function
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import TRIAGED, Finding
from vulnagent.fusion import Verdict, Verdicts, identity, score
from vulnagent.fusion.masking import Mask
from vulnagent.memory import matching
from vulnagent.memory.triage import FILE, Decision
from vulnagent.pipeline.audit import Audit

_MOST_RIVALS = 200


def recognise(audit: Audit) -> None:
    """Can be called again once a model has added claims, or raised some."""
    quiet = {_place(verdict.claim) for verdict in (*audit.left_out, *audit.settled)}
    verdicts = [verdict for verdict in audit.verdicts if verdict.claim.id or _place(verdict.claim) not in quiet]
    audit.secrets.update(audit.panel.secrets(verdict.claim for verdict in verdicts))
    mask = Mask(audit.secrets)
    taken = {verdict.claim.id for verdict in (*audit.left_out, *audit.settled)}
    claims = identity.named((verdict.claim for verdict in verdicts), mask, taken)
    named = (replace(verdict, claim=claim) for verdict, claim in zip(verdicts, claims, strict=True))
    audit.verdicts = [_fingerprinted(audit, verdict, mask) for verdict in named]
    if audit.decisions:
        _recall(audit)
    audit.clock.lap("fusion")


def sorted_out(audit: Audit) -> Verdicts:
    return Verdicts.of([*audit.verdicts, *audit.settled], audit.secrets, audit.settings)


def leave_out_known(
    audit: Audit,
    earlier: Sequence[Finding],
    moves: matching.Moves | None = None,
    is_telling: Callable[[Claim], bool] = lambda _: False,
) -> list[Finding]:
    """Keeps what is new, by a way to it that is new and if possible telling. Returns the earlier ones that are gone."""
    now = sorted_out(audit)
    pairing = matching.findings(earlier, now.all, moves)
    gained: dict[str, set[str]] = {}
    for finding in now.all:
        old = pairing.partners.get(finding.id)
        if old is None or (old.dismissal and not finding.dismissal):
            gained[finding.id] = set(finding.fingerprints.sources)
        elif not finding.dismissal and (sources := matching.gained_sources(old, finding)):
            gained[finding.id] = sources
        else:
            audit.known += not finding.dismissal
    audit.left_out += (verdict for verdict in (*audit.verdicts, *audit.settled) if verdict.claim.id not in gained)
    audit.settled = [verdict for verdict in audit.settled if verdict.claim.id in gained]
    audit.verdicts = [_by_way(audit, v, gained[v.claim.id], is_telling) for v in audit.verdicts if v.claim.id in gained]
    refuted = (pairing.partners.get(finding.id) for finding in now.dismissed)
    return [old for old in (*pairing.unpaired, *refuted) if old and not old.dismissal]


def leave_out_baseline(audit: Audit, baseline: Sequence[Finding]) -> list[Finding]:
    """Returns the entries that met no finding. One that lies out of this scan's sight has not vanished."""
    if not baseline:
        return []
    workspace, elsewhere = audit.workspace, {verdict.claim.id for verdict in audit.left_out}
    unseen = {path for path in workspace.files if not workspace.selects(path)}
    return leave_out_known(audit, [old for old in baseline if old.id not in elsewhere and old.path not in unseen])


def grounds_of(audit: Audit, claim: Claim) -> list[Site]:
    path = [*(site for site, _ in claim.steps), claim.site]
    callees: dict[Expr, list[Function]] = defaultdict(list)
    for function in dict.fromkeys(site.function for site in path):
        for node, call in audit.analysis.calls(function):
            callees[node] += (summary.function for summary in call.callees)
    return grounds.of_path(path, callees)


def _place(claim: Claim) -> tuple[str, str, int]:
    return claim.rule, claim.site.path, claim.site.function.module.source.line_of(claim.site.span[0])


def _fingerprinted(audit: Audit, verdict: Verdict, mask: Mask) -> Verdict:
    claim = verdict.claim
    if claim.fingerprints.basis or not verdict.stands(audit.settings):
        return verdict
    ways = list(_ways(audit, verdict))
    sources = [(identity.source(*source, mask), way) for way in ways if (source := rivals.source_of(way.claim))]
    audit.ways[claim.id] = sources
    basis = sorted(identity.basis(grounds_of(audit, way.claim), mask) for way in ways)
    fingerprints = replace(claim.fingerprints, sources=tuple(sorted(name for name, _ in sources)), basis=tuple(basis))
    return replace(verdict, claim=replace(claim, fingerprints=fingerprints))


def _ways(audit: Audit, verdict: Verdict) -> Iterator[Verdict]:
    """The verdict, then one for each other source that would be reported by itself."""
    yield verdict
    settings, seen = audit.settings, {rivals.source_of(verdict.claim)}
    sceptic = Sceptic(audit.analysis, audit.regions) if settings.agents.sceptic and settings.stages.agents else None
    for rival in rivals.of(audit.analysis, verdict.claim) if None not in seen else ():
        if (source := rivals.source_of(rival)) not in seen and len(seen) < _MOST_RIVALS:
            judged = audit.judge(sceptic.attack(rival) if sceptic else rival)
            if judged.stands(audit.settings):
                seen.add(source)
                yield judged


def _by_way(audit: Audit, verdict: Verdict, sources: set[str], is_telling: Callable[[Claim], bool]) -> Verdict:
    claim = verdict.claim
    ways = [way for source, way in audit.ways.get(claim.id, ()) if source in sources]
    way = next((way for way in ways if is_telling(way.claim)), ways[0] if ways else verdict)
    if way.claim.steps == claim.steps:
        return verdict
    recalled = (evidence for evidence in claim.evidence if evidence.summary.startswith(TRIAGED))
    return replace(way, claim=replace(way.claim.adding(*recalled), id=claim.id, fingerprints=claim.fingerprints))


def _recall(audit: Audit) -> None:
    now = Verdicts.of(audit.verdicts, audit.secrets, audit.settings).reported
    partners = matching.decisions(audit.decisions, now).partners
    holding = {each.id for each in now if each.id in partners and matching.holds(partners[each.id], each)}
    recalled = [
        _with_decision(audit, verdict, partners[name], name in holding)
        if (name := verdict.claim.id) in partners
        else verdict
        for verdict in audit.verdicts
    ]
    audit.settled += (verdict for verdict in recalled if verdict.claim.settled)
    audit.verdicts = [verdict for verdict in recalled if not verdict.claim.settled]
    lapsed = [decision for name, decision in partners.items() if name not in holding] + _lapsed_marks(audit)
    audit.remembered = _sentences(audit, [decision for decision in audit.decisions if decision not in lapsed])
    audit.decisions = [each for each in audit.decisions if each not in lapsed and each not in partners.values()]


def _with_decision(audit: Audit, verdict: Verdict, decision: Decision, holds: bool) -> Verdict:
    claim, ruling = verdict.claim, f"{TRIAGED} {decision.decision} on {decision.date:%Y-%m-%d}"
    if not holds:
        claim = claim.adding(doubt(0, f"{ruling} ({decision.reason}), which has lapsed: its code has changed"))
    elif decision.decision == "confirmed":
        summary = f"{ruling}: {decision.reason}"
        claim = claim.adding(doubt(0, summary), support("sceptic", 1.0, summary))
    else:
        claim = replace(claim, settled=f"{ruling}: {decision.reason}")
    return replace(verdict, claim=claim, terms=score(claim, audit.settings))


def _lapsed_marks(audit: Audit) -> list[Decision]:
    program, trust = audit.analysis.program, audit.analysis.trust
    marks = [each for each in audit.decisions if each.trusted and each.path in program.modules]
    in_force = {mark for function in program.functions for mark in trust.of(function)} if marks else set()
    lapsed = [decision for decision in marks if decision.trusted not in in_force]
    audit.warnings += (
        f"{each.path}: `{each.function}` has changed, and no longer counts as a {each.decision} for {each.rule}; "
        f"mark it again, or remove {each.id} from {FILE}"
        for each in lapsed
    )
    return lapsed


def _sentences(audit: Audit, decisions: Sequence[Decision]) -> dict[str, list[str]]:
    """A marked function concerns every file that names it."""
    found = defaultdict(list, audit.remembered)
    for decision in decisions:
        word = decision.function.rpartition(".")[2].encode()
        users = (m.path for m in audit.target.modules if word in m.source.data) if decision.trusted else ()
        for path in {decision.path, *users} - {""}:
            found[path] += [decision.summary] if decision.summary not in found[path] else []
    return dict(found)
