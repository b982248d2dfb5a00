"""Localisation on the commits that introduced known flaws: how high does a flawed line rank among those added?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from posixpath import basename
from tempfile import TemporaryDirectory

import numpy as np

from vulnagent import pipeline
from vulnagent.agents.semantic.edits import is_code
from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings
from vulnagent.evaluation import clones, labels, metrics
from vulnagent.evaluation.labels import Case, Cases
from vulnagent.evaluation.metrics import Result
from vulnagent.evaluation.observing import Observation
from vulnagent.evaluation.running import Runner, is_paid
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.screening.tokens import tokens
from vulnagent.workspace import git

_Line = tuple[str, int]
_BASELINES: dict[str, Callable[[str], float]] = {"always": lambda _: 1.0, "length": lambda text: len(tokens(text))}


def localise(file: Path, folder: Path, settings: Settings, runner: Runner, seed: int) -> Result:
    cases, left_out = labels.read(file, Cases).cases, Counter[str]()
    found: dict[str, list[tuple[float, float, float]]] = {name: [] for name in ("ours", *_BASELINES)}
    used = []
    for done, case in enumerate(cases):
        runner.progress("Scanning", done, len(cases))
        try:
            clone, added, flaws = _labelled(case, folder)
        except LookupError as reason:
            left_out[str(reason)] += 1
            continue
        scores = dict.fromkeys(added, 0.0) | dict(_suspicions(case, clone, added, settings, runner))
        found["ours"].append(metrics.locate(scores, flaws))
        for name, score in _BASELINES.items():
            found[name].append(metrics.locate({line: score(text) for line, text in added.items()}, flaws))
        used.append({"id": case.id, "added": len(added), "flawed": len(flaws), "mrr": round(found["ours"][-1][2], 4)})
    if not used:
        raise UsageError(f"{file}: no case can be used: {'; '.join(left_out) or 'it has none'}")
    rows = [
        {"method": name, **metrics.summary(partial(metrics.localisation, np.array(each)), np.arange(len(used)), seed)}
        for name, each in found.items()
    ]
    heading = {"dataset": "commits", "file": file.name, "samples": len(used), "left_out": dict(left_out)}
    return heading | {"cases": used, "rows": rows}


def _labelled(case: Case, folder: Path) -> tuple[Path, dict[_Line, str], set[_Line]]:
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
    return clone, added, flaws & added.keys()


def _lines(clone: Path, commit: str, path: str) -> list[str]:
    text = clones.ask(clone, "cat-file", "blob", commit=commit, path=path) or ""
    return ["".join(line.split()) for line in text.split("\n")]


def _suspicions(
    case: Case, clone: Path, added: Mapping[_Line, str], settings: Settings, runner: Runner
) -> Iterator[tuple[_Line, float]]:
    with TemporaryDirectory() as folder:
        root = Path(folder).resolve()  # a bare clone has no top level of its own
        (root / ".git").write_bytes(b"gitdir: " + git.run(clone, "rev-parse", "--absolute-git-dir"))
        own = {"root": root, "commit": case.introduced_commit, "threat_model": case.threat_model, "cache": False}
        report = pipeline.run([root], runner.afford(settings).model_copy(update=own))
    if is_paid(settings):
        runner.pay(Observation().spending(report.model))
    for line in report.change.lines if report.change else ():
        if line.side == "after" and (line.path, line.line) in added:
            yield (line.path, line.line), line.suspicion
