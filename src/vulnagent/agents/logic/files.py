"""Files that can be swapped between a check and a use.

Most such pairs are harmless. Two are not: a test of permission, and a new name in a folder that all users share.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.agents import paths
from vulnagent.analysis import ir, text
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import UNKNOWN, Value

_SHARED_FOLDERS = ("/tmp/", "/var/tmp/", "/dev/shm/")
_EXCLUSIVE_MODE = re.compile(r"[bt+]?x[bt+]*")
_FAIL_IF_PRESENT = ("makedirs", "mkdir")


def checked_then_used(summary: Summary) -> Iterator[Claim]:
    function = summary.function
    for node, use in summary.calls.items():
        if not use.has_role("opens") or _is_exclusive(node, use):
            continue
        for probe, passed in _probes_before(summary, use):
            if _tests_permission(summary, probe) if passed else _is_in_shared_folder(use):
                message = "The file can be swapped between its check and its use."
                evidence = proof("logic", 0.8, "the same name is tested here", Site(function, probe.span))
                yield Claim("check-then-use", Site(function, node.span), message, (evidence,))


def _probes_before(summary: Summary, use: CallRecord) -> Iterator[tuple[ir.Expr, bool]]:
    """The tests of the same path that decide whether the use runs, each with the outcome that lets it."""
    written = _written_path(summary, use)
    for test, outcome in paths.conditions(summary.function, use.block) if written else ():
        for node in ir.walk(test):
            probe = summary.calls.get(node)
            if probe and probe.has_role("probes") and _written_path(summary, probe) == written:
                yield node, outcome


def _is_exclusive(node: ir.Expr, use: CallRecord) -> bool:
    modes = (mode for value in use.arguments.values() for mode in value.strings)
    return paths.callee_name(node) in _FAIL_IF_PRESENT or any(map(_EXCLUSIVE_MODE.fullmatch, modes))


def _tests_permission(summary: Summary, probe: ir.Expr) -> bool:
    return paths.callee_name(probe) == "access" and "F_OK" not in paths.code(summary.function, probe)


def _is_in_shared_folder(use: CallRecord) -> bool:
    return all(pattern.startswith(_SHARED_FOLDERS) for pattern in text.patterns(_path(use)))


def _path(call: CallRecord) -> Value:
    return (call.arguments.receiver if _is_method_of_path(call) else call.arguments.get(0)) or UNKNOWN


def _written_path(summary: Summary, call: CallRecord) -> str:
    place = call.arguments.places.get(None if _is_method_of_path(call) else 0)
    return paths.code(summary.function, place) if place else ""


def _is_method_of_path(call: CallRecord) -> bool:
    receiver = call.arguments.receiver
    return receiver is not None and receiver.identity is not None and call.apis[0].name.startswith("pathlib")
