"""Records and withdraws triage decisions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from vulnagent.analysis.grounds import definition_digest, digest
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.runtime import room_to_work
from vulnagent.analysis.trust import Passes
from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Finding
from vulnagent.knowledge.shelf import Shelf
from vulnagent.languages.loading import load
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.memory import triage
from vulnagent.memory.triage import Decision, Ruling
from vulnagent.workspace.configuration import load_settings
from vulnagent.workspace.discovery import Unreadable, discover


def decide(root: Path, finding: Finding, ruling: Ruling, reason: str) -> Decision:
    if not finding.fingerprints.basis:
        why = (
            f"is dismissed already: {finding.dismissal}"
            if finding.dismissal
            else "comes from an older release's report"
        )
        raise UsageError(f"{finding.id} {why}")
    # A scan of a change may have located it elsewhere.
    path = finding.flow[-1].location.path if finding.flow else finding.path
    marks = {"id": finding.id, "code": finding.fingerprints.code, "basis": finding.fingerprints.basis}
    return _record(root, reason, path=path, function=finding.function, rule=finding.rule, decision=ruling, **marks)


@room_to_work()
def mark(
    root: Path, finding: Finding, role: Literal["sanitiser", "guard"], name: str, passes: Passes | None, reason: str
) -> Decision:
    """`name` is `NAME` or `FILE:NAME` for a function of the tree, and the dotted name for a library's."""
    function = _definition(root, finding, name)
    path, name = (function.module.path, function.qualified_name) if function else ("", name)
    marks = {"id": digest(finding.rule, path, name), "basis": (definition_digest(function),) if function else ()}
    return _record(root, reason, path=path, function=name, rule=finding.rule, decision=role, passes=passes, **marks)


def forget(root: Path, id_prefix: str) -> Decision:
    with triage.editing(root) as decisions:
        matches = [decision for decision in decisions if id_prefix and decision.id.startswith(id_prefix)]
        if len(matches) != 1:
            count = "no decision" if not matches else f"{len(matches)} decisions"
            raise UsageError(f"{root / triage.FILE} has {count} whose id starts with {id_prefix!r}")
        decisions.remove(matches[0])
    return matches[0]


def _record(root: Path, reason: str, **fields: object) -> Decision:
    if not (reason := " ".join(reason.encode(errors="replace").decode().split())):
        raise UsageError("say why, with --reason")
    decision = Decision.model_validate({**fields, "reason": reason, "date": datetime.now(UTC).replace(microsecond=0)})
    with triage.editing(root) as decisions:
        decisions[:] = [*(other for other in decisions if other.id != decision.id), decision]
    return decision


def _definition(root: Path, finding: Finding, wanted: str) -> Function | None:
    """None for a function that the finding's files use and the tree does not define."""
    file, _, name = wanted.rpartition(":") if "::" not in wanted or "." in wanted else ("", "", wanted)
    word = name.replace("::", ".").rpartition(".")[2]
    workspace = discover([root], load_settings([root], {"root": root}), SUFFIXES)
    program, _ = load(workspace, Shelf(), None, lambda *_: None, lazily=True)

    def holders() -> Iterator[str]:
        for path in workspace.files:
            with suppress(Unreadable):
                if word and word.encode(errors="replace") in workspace.read(path).data:
                    yield path

    naming = list(holders())
    modules = filter(None, (program.module(path) for path in naming if not file or Path(path) == Path(file)))
    found = [f for module in modules for f in module.functions if f.kind is not Kind.MODULE and _is_named(f, name)]
    near = {finding.path, *(step.location.path for step in finding.flow), *(c.location.path for c in finding.context)}
    if len(found) > 1:
        found = [function for function in found if function.module.path in near] or found
    if len(found) > 1:
        some = ", ".join(f"{function.module.path}:{function.qualified_name}" for function in found[:5])
        raise UsageError(f"{len(found)} functions are named {name!r}; choose one, as in {some}")
    if not found and (file or near.isdisjoint(naming)):
        raise UsageError(f"{file or 'the tree'} defines no function {name!r}, and the finding's code calls none")
    return found[0] if found else None


def _is_named(function: Function, name: str) -> bool:
    module = function.module.path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
    return f".{module}.{function.qualified_name}".replace("::", ".").endswith(f".{name}".replace("::", "."))
