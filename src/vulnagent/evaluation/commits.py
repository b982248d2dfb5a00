"""Localisation on the commits that introduced known flaws: how high does a flawed line rank among those added?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from posixpath import basename
from tempfile import TemporaryDirectory

import numpy as np
from pydantic import BaseModel

from vulnagent import pipeline
from vulnagent.agents.semantic.edits import is_code
from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings, ThreatModel
from vulnagent.evaluation import clones, labels, metrics
from vulnagent.evaluation.labels import Case, Cases
from vulnagent.evaluation.metrics import Result
from vulnagent.evaluation.observing import Observation
from vulnagent.evaluation.running import Runner
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.screening.tokens import tokens
from vulnagent.workspace import git

_Line = tuple[str, int]
_BASELINES: dict[str, Callable[[str], float]] = {"always": lambda _: 1.0, "length": lambda text: len(tokens(text))}


class _Commit(BaseModel):
    """What is scanned. It holds no label."""

    clone: Path
    commit: str
    threat_model: ThreatModel | None
    added: list[_Line]


def localise(file: Path, folder: Path, settings: Settings, runner: Runner, seed: int) -> Result:
    left_out, commits, usable = Counter[str](), [], []
    for case in labels.read(file, Cases).cases:
        try:
            commit, added, flaws = _labelled(case, folder)
        except LookupError as reason:
            left_out[str(reason)] += 1
        else:
            commits.append(commit.model_dump_json())
            usable.append((case, added, flaws))
    if not usable:
        raise UsageError(f"{file}: no case can be used: {'; '.join(left_out) or 'it has none'}")
    found: dict[str, list[tuple[float, float, float]]] = {name: [] for name in ("ours", *_BASELINES)}
    used = []
    for (case, added, flaws), seen in zip(usable, runner.each(_observe, commits, settings, "commit"), strict=True):
        found["ours"].append(metrics.locate({line: seen.lines.get(n, 0.0) for n, line in enumerate(added)}, flaws))
        for name, score in _BASELINES.items():
            found[name].append(metrics.locate({line: score(text) for line, text in added.items()}, flaws))
        used.append({"id": case.id, "added": len(added), "flawed": len(flaws), "mrr": round(found["ours"][-1][2], 4)})
    rows = [
        {"method": name, **metrics.summary(partial(metrics.localisation, np.array(each)), np.arange(len(used)), seed)}
        for name, each in found.items()
    ]
    heading = {"dataset": "commits", "file": file.name, "samples": len(used), "left_out": dict(left_out)}
    return heading | {"cases": used, "rows": rows}


def _labelled(case: Case, folder: Path) -> tuple[_Commit, dict[_Line, str], set[_Line]]:
    """The lines that the commit adds, and those of them that live on in a labelled place. Raises LookupError."""
    if not any(place.path.lower().endswith(SUFFIXES) for place in case.locations):
        raise LookupError("its language is not supported")
    if not case.introduced_commit:
        raise LookupError("it names no introducing commit")
    clone, diff = clones.find(folder, case.repo), clones.diff(folder, case.repo, case.introduced_commit)
    if clone is None or diff is None:
        raise LookupError("no clone has the commit")
    added = {
        (patch.new, number): line[1:]
        for patch in clones.patches_of(diff)
        if patch.new and patch.new.lower().endswith(SUFFIXES)
        for hunk in patch.hunks
        for number, line in enumerate((line for line in hunk.lines if line[0] != "-"), hunk.new_start + 1)
        if line[0] == "+" and is_code(line[1:])
    }
    flaws = set[_Line]()
    for labelled in {place.path for place in case.locations}:
        paths = {path for path, _ in added if basename(path) == basename(labelled)}  # it may have moved since
        for path in paths & {labelled} or paths:
            then, later = _lines(clone, case.introduced_commit, path), _lines(clone, case.vulnerable_commit, labelled)
            for start, moved, size in SequenceMatcher(None, then, later).get_matching_blocks():
                for step in range(1, size + 1):
                    if any(place.path == labelled and place.holds(moved + step) for place in case.locations):
                        flaws.add((path, start + step))
    if not flaws & added.keys():
        raise LookupError("none of its lines lives on in a labelled place")
    commit = _Commit(clone=clone, commit=case.introduced_commit, threat_model=case.threat_model, added=list(added))
    return commit, added, flaws & added.keys()


def _lines(clone: Path, commit: str, path: str) -> list[str]:
    text = clones.ask(clone, "cat-file", "blob", commit=commit, path=path) or ""
    return ["".join(line.split()) for line in text.split("\n")]


def _observe(described: str, settings: Settings) -> Observation:
    """Its `lines` are positions among those that the commit adds."""
    commit = _Commit.model_validate_json(described)
    with TemporaryDirectory() as folder:
        root = Path(folder).resolve()  # a bare clone has no top level of its own
        (root / ".git").write_bytes(b"gitdir: " + git.run(commit.clone, "rev-parse", "--absolute-git-dir"))
        own = {"root": root, "commit": commit.commit, "threat_model": commit.threat_model}
        report = pipeline.run([root], settings.model_copy(update=own))
    ranked = report.change.lines if report.change else ()
    suspicions = {(line.path, line.line): line.suspicion for line in ranked if line.side == "after"}
    lines = {position: suspicions[line] for position, line in enumerate(commit.added) if line in suspicions}
    return Observation(lines=lines).spending(report.model)
