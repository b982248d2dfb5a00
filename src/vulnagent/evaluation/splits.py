"""Parts a data set into rows to fit on and rows to test on, and keeps the two apart."""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from vulnagent.core.errors import UsageError
from vulnagent.evaluation.datasets import Loader
from vulnagent.evaluation.samples import Sample, draw, units

Split = Literal["official", "random", "chronological", "cross-project"]
_Halves = tuple[list[Sample], list[Sample]]
"""To fit on, and to test on."""
_TEST = re.compile(r"(?<![a-z])test(?![a-z])")


@dataclass
class Data:
    fitting: list[Sample]
    test: list[Sample]
    left_out: Counter[str] = field(default_factory=Counter)
    """How many rows, by reason."""


def prepare(loader: Loader, file: Path, fit: Sequence[Path], split: Split | None, seed: int) -> Data:
    left_out = Counter[str]()

    def load(path: Path) -> list[Sample]:
        samples, absent = loader.load(path)
        left_out["no clone has the commit"] += absent
        return samples

    samples = load(file)
    fitting, test = list[Sample](), samples
    if split == "official":
        fitting, test = _by_lists(samples, file, loader) or ([], samples)
        if test is samples:
            fitting = [sample for path in _siblings(file, needed=not fit) for sample in load(path)]
    elif split:
        usable = _supporting(split, samples, file)
        left_out["no date" if split == "chronological" else "no project"] += len(samples) - len(usable)
        fitting, test = {"random": _random, "chronological": _by_date, "cross-project": _by_project}[split](
            usable, seed
        )
        if not test or not (fitting or fit):
            raise UsageError(f"--split {split}: {file} has too few rows or projects to part")
    if fit:
        fitting = [sample for path in fit for sample in load(path)]
        kept = _apart(split, fitting, test)
        left_out[f"a fitting row would break the {split} split"] += len(fitting) - len(kept)
        fitting = kept
    unseen = without(fitting, test)
    left_out["a fitting row occurs among the test rows"] += len(fitting) - len(unseen)
    if (fit or split) and not unseen:
        raise UsageError("no row is left to fit on, once those that overlap the test rows are dropped")
    return Data(unseen, test, +left_out)


def without(fitting: Sequence[Sample], test: Sequence[Sample]) -> list[Sample]:
    """A pair goes whole if either half was seen."""
    seen = {sample.fingerprint for sample in test}
    return [sample for unit in units(fitting) if seen.isdisjoint(s.fingerprint for s in unit) for sample in unit]


def _supporting(split: Split, samples: list[Sample], file: Path) -> list[Sample]:
    if split == "random":
        return samples
    need = "date" if split == "chronological" else "project"
    known = [unit for unit in units(samples) if all(getattr(each, need) not in (None, "") for each in unit)]
    if not known:
        raise UsageError(f"--split {split} needs each row's {need}, and {file} gives none")
    return [sample for unit in known for sample in unit]


def _parted(samples: Sequence[Sample], test: Sequence[Sample]) -> _Halves:
    rows = {sample.row for sample in test}
    return [each for each in samples if each.row not in rows], [each for each in samples if each.row in rows]


def _random(samples: list[Sample], seed: int) -> _Halves:
    """Of 80/10/10, the first two parts both go to the method, which sets its own rows aside for thresholds."""
    shuffled = units(samples)
    random.Random(seed).shuffle(shuffled)
    return _parted(samples, [sample for unit in shuffled[len(shuffled) * 9 // 10 :] for sample in unit])


def _by_date(samples: list[Sample], _: int) -> _Halves:
    ordered = sorted(units(samples), key=lambda unit: unit[0].date or 0)
    return _parted(samples, [sample for unit in ordered[len(ordered) * 4 // 5 :] for sample in unit])


def _by_project(samples: list[Sample], seed: int) -> _Halves:
    """Whole projects are tested on, up to a fifth of the rows; the smallest, if each is larger than that."""
    sizes = Counter(sample.project for sample in samples)
    projects, chosen, room = sorted(sizes), set[str](), len(samples) // 5
    random.Random(seed).shuffle(projects)
    for project in projects:
        if sizes[project] <= room:
            chosen.add(project)
            room -= sizes[project]
    chosen = chosen or {min(projects, key=sizes.__getitem__)}
    fitting = [s for unit in units(samples) if chosen.isdisjoint(each.project for each in unit) for s in unit]
    return fitting, [sample for sample in samples if sample.project in chosen]


def _apart(split: Split | None, fitting: list[Sample], test: list[Sample]) -> list[Sample]:
    """Rows from other files obey the split too."""
    if split == "cross-project":
        barred = {"", *(sample.project for sample in test)}
        return [sample for sample in fitting if sample.project not in barred]
    if split == "chronological":
        first = min(sample.date or 0 for sample in test)
        return [sample for sample in fitting if sample.date is not None and sample.date <= first]
    return fitting


def _by_lists(samples: list[Sample], file: Path, loader: Loader) -> _Halves | None:
    """CodeXGLUE lists positions in Devign's `function.json`."""
    lists = [file.with_name(f"{part}.txt") for part in ("train", "valid", "test")]
    if loader.dataset != "devign" or _TEST.search(file.name) or not all(path.is_file() for path in lists):
        return None
    train, valid, test = (_positions(path, len(samples)) for path in lists)
    return [samples[row] for row in sorted(train | valid)], [samples[row] for row in sorted(test)]


def _positions(file: Path, rows: int) -> set[int]:
    words = file.read_text(encoding="utf-8-sig", errors="replace").split()
    if not words or not all(word.isdecimal() and int(word) < rows for word in words):
        raise UsageError(f"{file}: expected row numbers from 0 to {rows - 1}, one on each line")
    return set(map(int, words))


def _siblings(file: Path, needed: bool) -> list[Path]:
    """The other releases have a file for each part."""
    names = (_TEST.sub(part, file.name) for part in ("train", "valid", "val"))
    found = [file.with_name(name) for name in names if name != file.name and file.with_name(name).is_file()]
    if not _TEST.search(file.name) or (needed and not found):
        raise UsageError(
            f"--split official: {file} comes with no official split; name the release's test file, with its train and "
            "valid files beside it, or Devign's function.json beside train.txt, valid.txt and test.txt; or use --fit"
        )
    return found if needed else []


def limited(data: Data, limit: int | None, fit_limit: int | None, seed: int) -> Data:
    return Data(draw(data.fitting, fit_limit, seed), draw(data.test, limit, seed), data.left_out)
