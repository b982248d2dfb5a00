"""Draws the paper's figures, and a reliability diagram, from the files that `--format json` gave."""

from __future__ import annotations

import json
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from vulnagent.core.errors import UsageError
from vulnagent.evaluation.metrics import Result
from vulnagent.evaluation.studies import CATEGORIES
from vulnagent.evaluation.tables import SCHEMA_VERSION
from vulnagent.workspace.files import read_named

_NAMES = {"devign": "Devign", "bigvul": "Big-Vul", "primevul": "PrimeVul", "jit": "CodeJIT", "repos": "Repositories"}
_SHOWN = "labelled flaws whose source and sink\nare in a context that would be reviewed"
_FEWEST_IN_A_BIN = 20


def draw(files: Sequence[Path], folder: Path) -> list[Path]:
    """Each figure for which there is a result."""
    results = list(map(_read, files))
    drawn = []
    for name, (experiment, plot) in _FIGURES.items():
        if chosen := [result for result in results if result["experiment"] == experiment]:
            figure = Figure(layout="constrained")
            try:
                plot(figure, chosen)
                if figure.axes:
                    folder.mkdir(parents=True, exist_ok=True)
                    figure.savefig(folder / f"{name}.png", dpi=90, metadata={"Software": None})
                    drawn.append(folder / f"{name}.png")
            except OSError as error:
                raise UsageError(f"{folder}: {error.strerror}") from None
            except (KeyError, TypeError) as error:
                raise UsageError(f"a result of `bench {experiment}` is damaged: {error}") from None
    if not drawn:
        raise UsageError("nothing to draw; give results of a data set, of `bench sweep` or of `bench errors`")
    return drawn


def _read(file: Path) -> Result:
    try:
        result = json.loads(read_named(file))
    except ValueError as error:
        raise UsageError(f"{file}: {error}") from None
    if not isinstance(result, dict) or "experiment" not in result or result.get("schema_version") != SCHEMA_VERSION:
        raise UsageError(f"{file}: not a result of `vulnagent bench --format json` in this version")
    return result


def _panels(figure: Figure, count: int, columns: int = 2) -> list[Any]:
    columns = min(count, columns)
    rows = -(-count // columns) if count else 0
    figure.set_size_inches(5.5 * max(columns, 1), 3.9 * max(rows, 1))
    panels = [figure.add_subplot(rows, columns, number + 1) for number in range(count)]
    for panel in panels:
        panel.grid(alpha=0.25)
        panel.set_axisbelow(True)
    return panels


def _by_test_set(results: Sequence[Result]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        title = f"{_NAMES[result['dataset']]}, {result['samples']:,} samples"
        groups.setdefault(title, []).extend(row for row in result["rows"] if row.get("auroc") is not None)
    return {title: rows for title, rows in groups.items() if rows}


def _cost(figure: Figure, results: Sequence[Result]) -> None:
    groups = _by_test_set(results)
    methods = list(dict.fromkeys(row["method"] for rows in groups.values() for row in rows))
    handles = {}
    for panel, (title, rows) in zip(_panels(figure, len(groups)), groups.items(), strict=True):
        for row in rows:
            low, high = row["intervals"]["auroc"]
            spread, place = [[max(row["auroc"] - low, 0)], [max(high - row["auroc"], 0)]], methods.index(row["method"])
            style = {"fmt": "osD^vPX*<>ph"[place % 12], "color": f"C{place}"}
            handles[row["method"]] = panel.errorbar(1000 * row["seconds_per_sample"], row["auroc"], spread, **style)
        panel.set_xscale("symlog", linthresh=0.1)
        panel.set(title=title, xlabel="milliseconds per sample", ylabel="AUROC, with its 95% interval")
    if handles:
        figure.legend(handles.values(), handles.keys(), loc="outside lower center", ncols=5)


def _swept(result: Result, prefix: str) -> list[tuple[str, Result]]:
    return [(row["variant"].removeprefix(prefix), row) for row in result["rows"] if row["variant"].startswith(prefix)]


def _budgets(figure: Figure, results: Sequence[Result]) -> None:
    """With no model, K and B change no finding, so F1 gives way to what a model would be shown."""
    results = [result for result in results if result["dataset"] == "repos" or not result.get("dry_run")]
    panels = iter(_panels(figure, 2 * len(results)))
    for result in results:
        key, label = ("reviewed", _SHOWN) if result.get("dry_run") else ("f1", "F1")
        for name, panel in zip("KB", panels, strict=False):
            points = _swept(result, f"{name}=")
            panel.plot([row["tokens_per_sample"] for _, row in points], [row[key] for _, row in points], "o-")
            labels: dict[tuple[float, float], list[str]] = {}
            for value, row in points:
                labels.setdefault((row["tokens_per_sample"], row[key]), []).append(value)
            for turn, (place, values) in enumerate(labels.items()):
                offset = (0, -14 if turn % 2 else 7)
                panel.annotate(", ".join(values), place, xytext=offset, textcoords="offset points", ha="center")
            sent = "that would be sent (no model was run)" if result.get("dry_run") else "sent"
            panel.margins(x=0.12, y=0.3)
            panel.locator_params("x", nbins=5)
            panel.set(title=f"{_NAMES[result['dataset']]}: {name}", ylabel=label)
            panel.set_xlabel(f"prompt tokens per sample {sent}")


def _thresholds(figure: Figure, results: Sequence[Result]) -> None:
    panels = iter(_panels(figure, 2 * len(results)))
    for result in results:
        names, rows = zip(*_swept(result, "tau="), strict=True)
        quality, cost = next(panels), next(panels)
        for place, (key, label) in enumerate((("precision", "precision"), ("recall", "recall"), ("f1", "F1"))):
            places = [number + 0.27 * (place - 1) for number in range(len(rows))]
            quality.bar(places, [row[key] for row in rows], 0.27, label=label)
        quality.set(title=f"{_NAMES[result['dataset']]}: findings", ylim=(0, 1), xlabel="tau_high / tau_low")
        quality.set_xticks(range(len(rows)), names)
        quality.legend(ncols=3)
        bars = cost.bar(names, [1 - row["early_exit_rate"] for row in rows], 0.5, color="C4")
        cost.bar_label(
            bars, [f"{row['tokens_per_sample']:,.0f}\ntokens" * bool(row["tokens_per_sample"]) for row in rows]
        )
        cost.margins(y=0.2)
        cost.set(title="cost" + " (dry run)" * bool(result.get("dry_run")), xlabel="tau_high / tau_low")
        cost.set_ylabel("share that does not exit early")


def _errors(figure: Figure, results: Sequence[Result]) -> None:
    results = [result for result in results if any(mistake["category"] for mistake in result["mistakes"])]
    for panel, result in zip(_panels(figure, len(results)), results, strict=True):
        counts = Counter(
            (mistake["category"], mistake["kind"]) for mistake in result["mistakes"] if mistake["category"]
        )
        categories = list(dict.fromkeys([*CATEGORIES, *(category for category, _ in counts)]))[::-1]
        misses, alarms = ([counts[each, kind] for each in categories] for kind in ("miss", "false alarm"))
        names = [textwrap.fill(category, 20) for category in categories]
        panel.barh(names, misses, label="misses")
        totals = [str(miss + alarm) for miss, alarm in zip(misses, alarms, strict=True)]
        panel.bar_label(panel.barh(names, alarms, left=misses, label="false alarms"), totals, padding=3)
        panel.set_xlim(0, 1.12 * max(map(int, totals)))
        panel.set(title=f"{_NAMES[result['dataset']]}: {counts.total()} mistakes", xlabel=result.get("labelled_by", ""))
        panel.legend()


def _reliability(figure: Figure, results: Sequence[Result]) -> None:
    ours = {title: row for title, rows in _by_test_set(results).items() for row in rows if row["method"] == "ours"}
    for panel in _panels(figure, min(len(ours), 1)):
        panel.plot((0, 1), (0, 1), ":", color="grey")
        for title, row in ours.items():
            bins = [each for each in row["reliability"] if each["samples"] >= _FEWEST_IN_A_BIN]
            panel.plot([each["score"] for each in bins], [each["vulnerable"] for each in bins], "o-", label=title)
        panel.set(title="Reliability of ours", ylabel="share that is vulnerable")
        panel.set_xlabel(f"mean score, in each tenth that has {_FEWEST_IN_A_BIN} samples")
        panel.legend(fontsize="small")


_FIGURES: dict[str, tuple[str, Callable[[Figure, Sequence[Result]], None]]] = {
    "cost": ("methods", _cost),
    "budgets": ("sweep", _budgets),
    "thresholds": ("sweep", _thresholds),
    "errors": ("errors", _errors),
    "reliability": ("methods", _reliability),
}
