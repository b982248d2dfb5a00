"""A change is judged by the rules that it found. Those that it brings are pointed out, and count once it is merged."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings
from vulnagent.memory import triage
from vulnagent.memory.triage import Decision
from vulnagent.workspace import revisions
from vulnagent.workspace.configuration import policy_of
from vulnagent.workspace.files import Unreadable
from vulnagent.workspace.sides import Sides
from vulnagent.workspace.snapshot import Snapshot


def with_libraries_of(base: Snapshot, settings: Settings, folder: Path) -> Settings:
    """The library files that the base has are read as it has them, from copies in the folder."""

    def as_it_was(library: Path) -> Path:
        with suppress(Unreadable):
            data = base.read(_relative(library, base.root))
            copy = folder / str(settings.libraries.index(library)) / library.name
            copy.parent.mkdir(exist_ok=True)
            copy.write_bytes(data)
            return copy
        return library

    return settings.model_copy(update={"libraries": tuple(map(as_it_was, settings.libraries))})


def decisions(trees: Sides, settings: Settings) -> list[Decision]:
    """Those of the base, and those that the user has made and not yet committed."""
    root = trees.before.root
    if not settings.stages.memory or trees.unapplied:
        return []
    found = _decisions_in(trees.before, " (before the change)")
    if settings.patch is None and (own := triage.read(root)):
        committed = _decisions_in(trees.before.at_commit(revisions.find(root, "HEAD")))
        found += (decision for decision in own if decision not in committed)
    return triage.latest(found)


def added_decisions(trees: Sides) -> Iterator[str]:
    earlier = _decisions_in(trees.before)
    for decision in _decisions_in(trees.after):
        if decision not in earlier and decision.decision != "confirmed":
            yield f"{triage.FILE}: {decision.summary}"


def warnings(trees: Sides, libraries: Sequence[Path]) -> Iterator[str]:
    if policy_of(trees.before) != policy_of(trees.after):
        yield "the change edits vulnagent's settings; it was judged by those from before it"
    for path in (_relative(library, trees.before.root) for library in libraries):
        if path in trees.before.entries and trees.before.differs(trees.after, path):
            yield f"the change edits the library file {path}; it was judged by the file as it was before"


def _relative(file: Path, root: Path) -> str:
    return Path(os.path.relpath(file, root)).as_posix()


def _decisions_in(tree: Snapshot, when: str = "") -> list[Decision]:
    """Without `when`, a damaged file counts as empty."""
    try:
        return triage.read(tree.root, tree, when)
    except UsageError:
        if when:
            raise
        return []
