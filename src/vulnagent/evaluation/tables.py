"""Writes a result as text or JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any

from vulnagent.evaluation.metrics import Result

SCHEMA_VERSION = 1
_TITLES = {
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "auroc": "AUROC",
    "fpr": "FPR",
    "pair_correct": "pairs correct",
    "pair_reversed": "pairs reversed",
    "vd_s": "VD-S",
    "top_1": "Top-1",
    "top_3": "Top-3",
    "mrr": "MRR",
    "calibration_error": "calibration error",
    "tokens_per_sample": "tokens/sample",
    "seconds_per_sample": "seconds/sample",
    "early_exit_rate": "early exits",
    "verification_rate": "verified",
    "reviewed": "flaws shown",
    "reviewed_or_accepted": "shown or accepted",
    "unparsed": "unparsed",
    "unanswered": "unanswered",
}


def as_json(result: Result) -> str:
    """A lone row's figures are also at the top."""
    rows = result.get("rows", ())
    return json.dumps({"schema_version": SCHEMA_VERSION, **result, **(rows[0] if len(rows) == 1 else {})}, indent=1)


def as_text(result: Result) -> Iterator[str]:
    yield _heading(result)
    yield from (f"left out {count:,}: {reason}" for reason, count in result.get("left_out", {}).items())
    yield ""
    if "mistakes" in result:
        yield from _mistakes(result)
    elif len(rows := result["rows"]) == 1:
        yield from _one(rows[0])
    else:
        yield from _several(rows)


def _heading(result: Result) -> str:
    unit = {"repos": "repositories", "commits": "commits"}.get(result["dataset"], "test samples")
    parts = [f"{result['samples']:,} {unit}"]
    if "vulnerable" in result:
        parts.append(f"{result['vulnerable']:,} {'flaws' if unit == 'repositories' else 'vulnerable'}")
    if "fitted_on" in result:
        parts.append(f"fitted on {result['fitted_on']:,} rows" if result["fitted_on"] else "nothing refitted")
    if result.get("split"):
        parts.append(f"{result['split']} split")
    if result.get("dry_run"):
        parts.append("dry run: the tokens are those that would be sent")
    return f"{result['file']}: {', '.join(parts)}"


def _one(row: Result) -> Iterator[str]:
    cells = [[_name(row), "", "95% interval"]]
    for key in (key for key in _TITLES if _is_worth_showing(key, [row])):
        ends = " to ".join(_number(key, end) for end in row["intervals"].get(key, ()))
        cells.append([_TITLES[key], _number(key, row[key]), ends])
    yield from _aligned(cells)


def _several(rows: Sequence[Result]) -> Iterator[str]:
    keys = [key for key in _TITLES if _is_worth_showing(key, rows)]
    measured = [row for row in rows if "not_measured" not in row]
    cells = [[_name(row), *(_number(key, row.get(key)) for key in keys)] for row in measured]
    yield from _aligned([["", *(_TITLES[key] for key in keys)], *cells])
    yield from (f"{_name(row)}: not measured: {row['not_measured']}" for row in rows if "not_measured" in row)
    yield ""
    yield "The intervals are in --format json."


def _mistakes(result: Result) -> Iterator[str]:
    for mistake in result["mistakes"]:
        yield f"{mistake['where']}: {mistake['kind']}, score {mistake['score']:.2f}. {mistake['claim']}".rstrip()
        yield from (f"    {line.expandtabs(4)}".rstrip() for line in mistake["code"].split("\n"))
    yield f"{len(result['mistakes'])} of {result['all_mistakes']:,} mistakes"


def _is_worth_showing(key: str, rows: Sequence[Result]) -> bool:
    is_optional = key in ("unanswered", "verification_rate", "tokens_per_sample")
    return any(row.get(key) if is_optional else key in row for row in rows)


def _name(row: Result) -> str:
    return str(row.get("variant") or row["method"])


def _number(key: str, value: Any) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f}" if key == "tokens_per_sample" or isinstance(value, int) else f"{value:.3f}"


def _aligned(cells: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for name, *numbers in cells:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])]).rstrip()
