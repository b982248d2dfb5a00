"""Files that can be swapped between a check and a use.

Most such pairs are harmless. Two are not: a test of permission, and a new name in a folder that all users share.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.agents import helpers, paths
from vulnagent.analysis import ir, text
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import UNKNOWN, Value

_SHARED_FOLDERS = ("/tmp/", "/var/tmp/", "/dev/shm/")
_EXCLUSIVE_MODE = re.compile(r"[bt+]?x[bt+]*")
_FAIL_IF_PRESENT = ("makedirs", "mkdir")


def checked_then_used(summary: Summary) -> Iterator[Claim]:
    for node, use in summary.calls.items():
        if not use.has_role("opens") or _is_exclusive(node, use):
            continue
        for test, probe, passed in _probes_before(summary, use):
            is_racy = _tests_permission(probe) if passed else _is_in_shared_folder(use)
            if is_racy and not (passed and _is_opened_regardless(summary, use, test)):
                message = "The file can be swapped between its check and its use."
                tested = Site(probe.summary.function, probe.node.span)
                evidence = proof("logic", 0.8, "the same name is tested here", tested)
                yield Claim("check-then-use", Site(summary.function, node.span), message, (evidence,))


def _probes_before(summary: Summary, use: CallRecord) -> Iterator[tuple[ir.Expr, helpers.Part, bool]]:
    """The conditions of the use that probe the same path, each with the probe and the result that lets the use run."""
    written = _written_path(summary, use)
    for test, outcome in paths.conditions(summary.function, use.block) if written else ():
        for part in helpers.parts(summary, test):
            probe = part.summary.calls.get(part.node)
            if probe and probe.has_role("probes") and (place := _place(probe)) and part.code(place) == written:
                yield test, part, outcome != part.negated


def _is_opened_regardless(summary: Summary, use: CallRecord, test: ir.Expr) -> bool:
    """The test then only chooses how the file is opened, and keeps nobody out."""

    def outcome(call: CallRecord) -> bool | None:
        return dict(paths.conditions(summary.function, call.block)).get(test)

    written = _written_path(summary, use)
    opens = (call for call in summary.calls.values() if call.has_role("opens"))
    return any(outcome(call) not in (None, outcome(use)) for call in opens if _written_path(summary, call) == written)


def _is_exclusive(node: ir.Expr, use: CallRecord) -> bool:
    modes = (mode for value in use.arguments.values() for mode in value.strings)
    return paths.callee_name(node) in _FAIL_IF_PRESENT or any(map(_EXCLUSIVE_MODE.fullmatch, modes))


def _tests_permission(probe: helpers.Part) -> bool:
    return paths.callee_name(probe.node) == "access" and "F_OK" not in probe.code(probe.node)


def _is_in_shared_folder(use: CallRecord) -> bool:
    return all(pattern.startswith(_SHARED_FOLDERS) for pattern in text.patterns(_path(use)))


def _path(call: CallRecord) -> Value:
    return (call.arguments.receiver if _is_method_of_path(call) else call.arguments.get(0)) or UNKNOWN


def _written_path(summary: Summary, call: CallRecord) -> str:
    return paths.code(summary.function, place) if (place := _place(call)) else ""


def _place(call: CallRecord) -> ir.Expr | None:
    return call.arguments.places.get(None if _is_method_of_path(call) else 0)


def _is_method_of_path(call: CallRecord) -> bool:
    receiver = call.arguments.receiver
    return receiver is not None and receiver.identity is not None and call.apis[0].name.startswith("pathlib")
