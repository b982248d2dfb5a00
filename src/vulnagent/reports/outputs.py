"""Writes one report in each format that was asked for."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast, get_args

from vulnagent.core.errors import UsageError
from vulnagent.core.report import Report
from vulnagent.reports.destination import Destination, StandardOutput, choose_destination
from vulnagent.reports.formats import Format, render
from vulnagent.reports.view import View


@dataclass(frozen=True, slots=True)
class Output:
    format: Format
    destination: Destination

    @property
    def is_printed(self) -> bool:
        return isinstance(self.destination, StandardOutput)


def choose_outputs(
    format: Format, output: Path | None, also: Sequence[str] | None, root: Path, inputs: Sequence[Path]
) -> list[Output]:
    """Call it before the work: it refuses what cannot be written, and what would overwrite one of the `inputs`."""
    outputs, taken = [], set()
    wanted = [("--output", format, output), *(("--also", *_parse(each)) for each in also or ())]
    for flag, kind, file in wanted:
        outputs.append(Output(kind, choose_destination(file, root, inputs, flag)))
        place = "standard output" if file is None or outputs[-1].is_printed else os.path.realpath(file)
        if place in taken and place != os.devnull:
            raise UsageError(f"{flag} {file}: another report already goes to {place}")
        taken.add(place)
    return outputs


def write_outputs(report: Report, outputs: Sequence[Output], view: View) -> None:
    """One that fails does not cost the others. Files come first, since a pager may hold standard output."""
    failures = []
    for output in sorted(outputs, key=lambda each: each.is_printed):
        try:
            output.destination.write(render(report, output.format, output.destination.medium, view))
        except UsageError as error:
            failures.append(str(error))
    if failures:
        raise UsageError("; ".join(failures))


def _parse(assignment: str) -> tuple[Format, Path]:
    format, _, file = assignment.partition("=")
    if format not in get_args(Format) or not file:
        raise UsageError(f"--also {assignment}: expected FORMAT=FILE, with one of {', '.join(get_args(Format))}")
    # A shell expands no tilde in the middle of an argument.
    return cast(Format, format), Path(os.path.expanduser(file))
