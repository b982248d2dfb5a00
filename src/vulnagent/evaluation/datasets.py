"""Makes samples of the rows of Devign, Big-Vul, PrimeVul and CodeJIT, in any of their releases."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, Literal

from vulnagent.core.errors import UsageError
from vulnagent.evaluation import clones, normalising
from vulnagent.evaluation.records import Record, records
from vulnagent.evaluation.samples import Kind, Sample, units

Dataset = Literal["devign", "bigvul", "primevul", "jit"]
_CODE = {
    "devign": ("func",),
    "bigvul": ("func_before", "processed_func"),
    "primevul": ("func",),
    "jit": ("diff",),
}
_LABEL = {"devign": ("target",), "bigvul": ("vul", "target"), "primevul": ("target",), "jit": ("label",)}
_LABELS = {"0": False, "0.0": False, "false": False, "1": True, "1.0": True, "true": True}


@dataclass(frozen=True, slots=True)
class Loader:
    dataset: Dataset
    clones: Path | None = None
    """Where the diffs come from, for a list of commits."""

    @property
    def kind(self) -> Kind:
        return "diff" if self.dataset == "jit" else "function"

    def load(self, file: Path) -> tuple[list[Sample], int]:
        """The samples, and how many commits were left out because no clone has them."""
        samples, rows = list[Sample](), 0
        for rows, record in enumerate(records(file), 1):
            try:
                samples += self._sample(rows - 1, record)
            except ValueError as error:
                raise UsageError(f"{file}: row {rows - 1}: {error}") from None
        if not rows:
            raise UsageError(f"{file}: it has no rows")
        if not samples:
            remedy = f"{self.clones} has none of them" if self.clones else "name a folder of clones with --clones"
            raise UsageError(f"{file}: it lists {rows:,} commits but not their diffs; {remedy}")
        return _paired(samples, file) if self.dataset == "primevul" else samples, rows - len(samples)

    def _sample(self, row: int, record: Record) -> Iterator[Sample]:
        label = _LABELS.get(str(given := self._field(record, _LABEL)).strip().lower())
        if label is None:
            raise ValueError(f"its label is {str(given)[:20]!r}, not 0 or 1")
        project, commit = (str(record.get(name) or "").strip() for name in ("project", "commit_id"))
        project = project or str(record.get("repo") or "").strip()
        if self.kind == "diff" and commit and "diff" not in record:
            if (code := self.clones and clones.diff(self.clones, project, commit)) is None:
                return
        else:
            code = self._field(record, _CODE)
        if not isinstance(code, str):
            raise ValueError("its code is not text")
        flaws = frozenset[int]()
        if self.kind == "diff":
            text = normalising.diff(clones.patches_of(code))
        else:
            text, numbers = normalising.function(code)
            removed = _removed_lines(record, code) if label else set()
            flaws = frozenset(line for line, number in enumerate(numbers, 1) if number in removed)
        pair = str(record["pair_id"]) if self.dataset == "primevul" and record.get("pair_id") is not None else None
        yield Sample(row, text, label, flaws, _family(project), commit, _date(record), pair)

    def _field(self, record: Record, names: dict[str, tuple[str, ...]]) -> Any:
        for name in names[self.dataset]:
            if record.get(name) is not None:
                return record[name]
        wanted, present = " or ".join(names[self.dataset]), ", ".join(list(map(str, record))[:8])[:120]
        raise ValueError(f"{self.dataset} needs the field {wanted}, and it has {present or 'none'}")


def _removed_lines(record: Record, before: str) -> set[int]:
    if (listed := record.get("removed_lines")) is not None:
        return set(map(int, re.findall(r"\d+", str(listed))))
    if listed := record.get("flaw_line_index"):  # LineVul counts from 0
        return {int(index) + 1 for index in re.findall(r"\d+", str(listed))}
    if not isinstance(after := record.get("func_after"), str):
        return set()
    edits = SequenceMatcher(None, normalising.bare_lines(before), normalising.bare_lines(after)).get_opcodes()
    return {line + 1 for kind, start, end, _, _ in edits if kind != "equal" for line in range(start, end)}


def _family(project: str) -> str:
    """`linux-2.6` is `linux`, and `ImageMagick6` is `ImageMagick`."""
    name = re.split("___|/", project.lower())[-1]
    return name.rstrip("-_.0123456789") or name


def _date(record: Record) -> float | None:
    if not (given := str(record.get("commit_date") or record.get("publish date") or "").strip()):
        return None
    with suppress(ValueError):
        return seconds if math.isfinite(seconds := float(given)) else None
    with suppress(ValueError):
        moment = datetime.fromisoformat(given)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    raise ValueError(f"its date is {given[:30]!r}; write seconds since 1970, or YYYY-MM-DD")


def _paired(samples: Sequence[Sample], file: Path) -> list[Sample]:
    """The official files mark no pair: a pair is two consecutive rows, the flawed one first."""
    if all(sample.pair is None for sample in samples):
        alternates = [sample.label for sample in samples] == [True, False] * (len(samples) // 2)
        return [replace(s, pair=(file, s.row // 2)) for s in samples] if alternates else list(samples)
    whole = {unit[0].pair for unit in units(samples) if sorted(each.label for each in unit) == [False, True]}
    return [replace(sample, pair=(file, sample.pair) if sample.pair in whole else None) for sample in samples]
