"""Files that can be swapped between a check and a use.

Most such pairs are harmless. Two are not: a test of permission, and a new name in a folder that all users share.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from vulnagent.agents import clues, helpers, paths
from vulnagent.analysis import ir, text
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.values import UNKNOWN, Value

_SHARED_FOLDERS = ("/tmp/", "/var/tmp/", "/dev/shm/")
_EXCLUSIVE_MODE = re.compile(r"[bt+]?x[bt+]*")
_FAIL_IF_PRESENT = ("makedirs", "mkdir")


class Access(NamedTuple):
    """A call that probes or opens a file, in a function or in a helper that it calls."""

    part: helpers.Part
    call: CallRecord
    path: str
    """As the function writes it."""


def checked_then_used(summary: Summary) -> Iterator[Claim]:
    for test in (_without_negation(test) for _, test, _ in clues.branches(summary)):
        for probe in _accesses(summary, test, "probes"):
            uses = list(_uses_decided_by(summary, test, probe))
            # If the file is opened either way, the test only chooses how, and keeps nobody out.
            is_barrier = _tests_permission(probe.part) and all(passed for _, passed in uses)
            for use, passed in uses:
                is_racy = is_barrier if passed else _is_in_shared_folder(use.call)
                if is_racy and not _is_exclusive(use.part.node, use.call):
                    message = "The file can be swapped between its check and its use."
                    evidence = proof("logic", 0.8, "the same name is tested here", probe.part.site)
                    yield Claim("check-then-use", use.part.site, message, (evidence,))


def _uses_decided_by(summary: Summary, test: ir.Expr, probe: Access) -> Iterator[tuple[Access, bool]]:
    """Each comes with the probe's result that lets it run."""
    for node, call in summary.calls.items():
        for use in _accesses(summary, node, "opens") if call.callees or call.has_role("opens") else ():
            if use.path == probe.path and test in (outcomes := dict(paths.conditions(summary.function, call.block))):
                yield use, outcomes[test] != probe.part.negated


def _without_negation(test: ir.Expr) -> ir.Expr:
    return _without_negation(test.operands[0]) if isinstance(test, ir.Operation) and test.op is ir.Op.NOT else test


def _accesses(summary: Summary, expr: ir.Expr, role: str) -> Iterator[Access]:
    for part in helpers.parts(summary, expr):
        call = part.summary.calls.get(part.node)
        if call and call.has_role(role) and (place := _place(call)):
            yield Access(part, call, part.code(place))


def _is_exclusive(node: ir.Expr, use: CallRecord) -> bool:
    modes = (mode for value in use.arguments.values() for mode in value.strings)
    return paths.callee_name(node) in _FAIL_IF_PRESENT or any(map(_EXCLUSIVE_MODE.fullmatch, modes))


def _tests_permission(probe: helpers.Part) -> bool:
    return paths.callee_name(probe.node) == "access" and "F_OK" not in probe.code(probe.node)


def _is_in_shared_folder(use: CallRecord) -> bool:
    return all(pattern.startswith(_SHARED_FOLDERS) for pattern in text.patterns(_path(use)))


def _path(call: CallRecord) -> Value:
    path = (call.arguments.receiver if _is_method_of_path(call) else call.arguments.get(0)) or UNKNOWN
    return path.fields.get("#file", path)


def _place(call: CallRecord) -> ir.Expr | None:
    return call.arguments.places.get(None if _is_method_of_path(call) else 0)


def _is_method_of_path(call: CallRecord) -> bool:
    receiver = call.arguments.receiver
    is_of_path = call.apis[0].name.startswith("pathlib") or not call.arguments.positional
    return receiver is not None and receiver.identity is not None and is_of_path
