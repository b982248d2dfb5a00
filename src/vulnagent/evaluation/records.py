"""Reads the rows of a CSV, JSON or JSON Lines file, packed or not."""

from __future__ import annotations

import csv
import gzip
import json
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from vulnagent.core.errors import UsageError

Record = dict[str, Any]
_LONGEST_CELL = 2**31 - 1
_FORMATS = (".csv", ".json", ".jsonl")


def records(file: Path) -> Iterator[Record]:
    """One at a time, since the largest release has 10 GB."""
    name = file.name.lower()
    form, opener = Path(name.removesuffix(".gz")).suffix, gzip.open if name.endswith(".gz") else open
    try:
        # Code holds form feeds and carriage returns, so only a line feed ends a row of JSON.
        with opener(file, "rt", encoding="utf-8-sig", newline="" if form == ".csv" else "\n") as stream:
            if form not in _FORMATS:
                raise UsageError(f"{file}: expected a name that ends in .csv, .json or .jsonl, with or without .gz")
            for row, record in enumerate(_of_csv(stream) if form == ".csv" else _of_json(stream)):
                if not isinstance(record, dict):
                    raise UsageError(f"{file}: row {row} is not an object with named fields")
                yield record
    except UnicodeError:
        raise UsageError(f"{file}: not UTF-8 text; save it as UTF-8") from None
    except (OSError, EOFError, zlib.error, csv.Error, ValueError, RecursionError) as error:
        raise UsageError(f"{file}: {getattr(error, 'strerror', None) or error}") from None


def _of_csv(stream: TextIO) -> Iterator[Record]:
    csv.field_size_limit(_LONGEST_CELL)
    header = next(filter(str.strip, stream), "")
    reader = csv.reader(chain([header], stream), delimiter=max(",;\t", key=header.count), strict=True)
    rows = (cells for cells in reader if any(map(str.strip, cells)))
    names = [name.strip().lower() for name in next(rows, [])]
    for row, cells in enumerate(rows):
        if len(cells) < len(names) or any(cells[len(names) :]):
            raise ValueError(f"row {row} has {len(cells)} cells, and the header {len(names)}")
        yield dict(zip(names, cells, strict=False))


def _of_json(stream: TextIO) -> Iterator[Any]:
    for number, line in enumerate(stream, 1):
        is_array = line.lstrip().startswith("[")
        try:
            if is_array:
                yield from json.loads(line + stream.read())
            elif line.strip():
                yield json.loads(line)
        except json.JSONDecodeError as error:
            where = number + (error.lineno - 1) * is_array
            raise ValueError(f"line {where} is not valid JSON: {error.msg}") from None
