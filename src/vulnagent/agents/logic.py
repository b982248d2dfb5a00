"""The Logic Agent: the order of checks and actions, the states of resources, and races."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from vulnagent.agents import paths
from vulnagent.agents.access import AccessProfiles, changes_data, has_kind, identity_tests, refuses
from vulnagent.analysis import cfg, ir, text
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import CLOSED, UNKNOWN, Value

_SHARED_FOLDERS = ("/tmp/", "/var/tmp/", "/dev/shm/")


class LogicAgent:
    def __init__(self, analysis: Analysis, access: AccessProfiles) -> None:
        self._analysis = analysis
        self._access = access

    def review(self, function: Function) -> Iterator[Claim]:
        for summary in self._analysis.summaries[function]:
            yield from _used_after_closing(summary)
            yield from _files_checked_then_used(summary)
            for update in (node for node in summary.stores if node.updates and not _is_locked(summary, node)):
                yield from self._racing(summary, update)
            if self._analysis.handled_by(function):
                yield from _checked_too_late(summary)

    def _racing(self, summary: Summary, update: ir.Assign) -> Iterator[Claim]:
        function, target, stored = summary.function, update.target, summary.stores[update]
        site, place = Site(function, update.span), paths.code(function, update.target)
        entries = self._analysis.reached_from(function)
        if entries and has_kind(stored.owner, "stored", "identity"):
            for test, _ in paths.conditions(function, stored.block):
                compared = [
                    node for node in ir.walk(test) if getattr(node, "op", None) in (ir.Op.LESS, ir.Op.LESS_OR_EQUAL)
                ]
                if any(paths.code(function, operand) == place for node in compared for operand in ir.children(node)):
                    evidence = proof(
                        "logic", 0.7, "no lock or transaction spans the check and the update", Site(function, test.span)
                    )
                    yield Claim(
                        "check-then-use",
                        site,
                        f"Two requests can both pass the check of `{place}` before either updates it.",
                        (evidence,),
                    )
            return
        threaded = function in self._threaded
        root = target
        while isinstance(root, ir.Attribute | ir.Item):
            root = root.base
        if isinstance(root, ir.Local) and root.name not in function.variables:
            if threaded or (
                any(e.registered for e in entries)
                and not paths.code(function, ir.Expr(function.span)).startswith("async")
            ):
                evidence = proof("logic", 0.55, "it runs on several threads, and holds no lock", site)
                yield Claim(
                    "unlocked-update",
                    site,
                    f"Two threads can update `{place}` at once, and lose one update.",
                    (evidence,),
                )
        elif (
            isinstance(target, ir.Attribute)
            and (threaded or entries)
            and (locked := self._locked_twin(function, place))
        ):
            evidence = proof("logic", 0.8, "another method updates it under a lock", locked)
            yield Claim(
                "unlocked-update", site, f"`{place}` is updated without the lock that guards it elsewhere.", (evidence,)
            )

    def _locked_twin(self, method: Function, place: str) -> Site | None:
        if method.kind is not Kind.METHOD or any(
            self._calls_under_lock(c, method) for c in self._analysis.callers.get(method, ())
        ):
            return None
        for other in (f for f in method.module.functions if f.parent is method.parent):
            for summary in self._analysis.summaries.get(other, ()):
                for node in summary.stores:
                    if paths.code(other, node.target) == place and _is_locked(summary, node):
                        return Site(other, node.span)
        return None

    def _calls_under_lock(self, caller: Function, method: Function) -> bool:
        calls = self._analysis.calls(caller)
        return any(caller.blocks[c.block].scopes and any(s.function is method for s in c.callees) for _, c in calls)

    @cached_property
    def _threaded(self) -> set[Function]:
        calls = (call for function in list(self._analysis.summaries) for _, call in self._analysis.calls(function))
        started = (callee for call in calls if call.has_role("spawns") for callee in call.callees)
        return {summary.function for callee in started for summary in callee.reach()}


def _is_locked(summary: Summary, node: ir.Assign) -> bool:
    function = summary.function
    held = function.blocks[summary.stores[node].block].scopes
    decorated = function.module.source.data[max(0, function.span[0] - 80) : function.span[0]].rpartition(b"\n\n")[2]
    taken = any(call.has_role("locks") or paths.callee_name(n) == "acquire" for n, call in summary.calls.items())
    return taken or b"atomic" in decorated or any(not _is_file(summary, scope) for scope in held)


def _is_file(summary: Summary, scope: ir.Expr) -> bool:
    return scope in summary.calls and summary.calls[scope].has_role("opens")


def _used_after_closing(summary: Summary) -> Iterator[Claim]:
    for node, call in summary.calls.items():
        closed = (call.arguments.receiver or UNKNOWN).fields.get(CLOSED)
        if closed and closed.constants and call.has_role("uses"):
            evidence = proof("logic", 0.9, "it is closed on every path that leads here", closed.site)
            yield Claim(
                "use-after-close", Site(summary.function, node.span), "This is used after it was closed.", (evidence,)
            )


def _path_of(call: CallRecord) -> tuple[Value, ir.Expr | None]:
    arguments = call.arguments
    if arguments.receiver and arguments.receiver.identity is not None and call.apis[0].name.startswith("pathlib"):
        return arguments.receiver, arguments.places.get(None)
    return arguments.get(0) or UNKNOWN, arguments.places.get(0)


def _files_checked_then_used(summary: Summary) -> Iterator[Claim]:
    """Most such pairs are harmless. These are not: a test of permission, and a name in a folder that all share."""
    function = summary.function
    for use_node, use in summary.calls.items():
        if not use.has_role("opens") or any(
            "x" in mode and len(mode) < 4 for v in use.arguments.values() for mode in v.strings
        ):
            continue
        path, place = _path_of(use)
        for test, outcome in paths.conditions(function, use.block) if place else ():
            for node in ir.walk(test):
                probe = summary.calls.get(node)
                probed = _path_of(probe)[1] if probe and probe.has_role("probes") else None
                if place and probed and paths.code(function, probed) == paths.code(function, place):
                    shared = all(pattern.startswith(_SHARED_FOLDERS) for pattern in text.patterns(path))
                    if (
                        outcome and paths.callee_name(node) == "access" and "F_OK" not in paths.code(function, node)
                    ) or (shared and not outcome and paths.callee_name(use_node) not in ("makedirs", "mkdir")):
                        evidence = proof(
                            "logic", 0.8, "the same name is tested here, and opened later", Site(function, node.span)
                        )
                        yield Claim(
                            "check-then-use",
                            Site(function, use_node.span),
                            "The file can be swapped between its check and its use.",
                            (evidence,),
                        )


def _checked_too_late(summary: Summary) -> Iterator[Claim]:
    function, blocks = summary.function, summary.function.blocks
    checks = [(index, test) for index, test in identity_tests(summary) if refuses(summary, index)]
    for node, call in summary.calls.items() if checks else ():
        destroys = call.has_role("opens") and paths.callee_name(node) not in ("open", "read_text", "read_bytes")
        if (changes_data(call) or destroys) and not any(index < call.block for index, _ in checks):
            for index, test in checks:
                if node.span[1] <= test.span[0] and cfg.dominates(blocks, call.block, index):
                    evidence = proof(
                        "logic", 0.75, "the caller is checked only here, afterwards", Site(function, test.span)
                    )
                    yield Claim(
                        "check-after-action",
                        Site(function, node.span),
                        "This takes effect before the caller's rights are checked.",
                        (evidence,),
                    )
                    return
