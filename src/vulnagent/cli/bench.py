"""`vulnagent bench`."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option, Typer

from vulnagent.cli import stderr
from vulnagent.core.errors import UsageError
from vulnagent.core.extras import need
from vulnagent.core.settings import Settings
from vulnagent.reports.printable import printable

if TYPE_CHECKING:
    from vulnagent.evaluation.running import Runner

app = Typer(rich_markup_mode=None, help="Repeat the paper's experiments on labelled data.")

_LOG_SECONDS = 30
_NOT_FOR_BENCH = ("root", "function", "diff", "commit", "staged", "patch", "baseline", "batch")

Fit = Annotated[list[Path] | None, Option(metavar="FILE", help="Rows to fit on. Can be repeated.")]
Split = Annotated[
    Literal["official", "random", "chronological", "cross-project"] | None,
    Option(help="How to part FILE. Without it, all of FILE is tested on."),
]
Limit = Annotated[int | None, Option(metavar="N", min=1, help="Test on a random draw of this many samples.")]
FitLimit = Annotated[int | None, Option(metavar="N", min=1, help="Fit on a random draw of this many rows.")]
Seed = Annotated[int, Option(metavar="N", min=0, max=2**32 - 1, help="For splits, draws, training and intervals.")]
Clones = Annotated[Path | None, Option(metavar="DIR", help="A folder of clones, each named owner___name.")]
Format = Annotated[Literal["text", "json"], Option(help="The result's format.")]
Model = Annotated[str | None, Option(metavar="PROVIDER:NAME", help="The model, for ours and for the baselines.")]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="The model's server.")]
MaxTokens = Annotated[int | None, Option(metavar="N", help="The most tokens to spend in all. Default: 2000000.")]
MaxCost = Annotated[float | None, Option(metavar="USD", help="The most dollars to spend in all.")]
DryRun = Annotated[bool, Option("--dry-run", help="Send nothing; count the tokens that a model would be sent.")]
Verify = Annotated[bool, Option("--verify", help="Test severe, uncertain findings in a sandbox.")]
Assignments = Annotated[list[str] | None, Option("--set", metavar="NAME=VALUE", help="Change a setting of scans.")]
Jobs = Annotated[int | None, Option(metavar="N", help="The most processes.")]
NoCache = Annotated[bool, Option("--no-cache", help="Neither resume from the cache nor write it.")]


@dataclass
class _Session:
    settings: Settings
    runner: "Runner"
    result: dict[str, Any]


def _comparing(dataset: Literal["devign", "bigvul", "primevul", "jit"]) -> Callable[..., None]:
    def compare(
        file: Annotated[Path, Argument(metavar="FILE", help="CSV, JSON or JSON Lines, with or without gzip.")],
        fit: Fit = None,
        split: Split = None,
        method: Annotated[
            list[str] | None,
            Option(
                metavar="NAME",
                help="ours (default), no-slm, no-analysis, always, length, tfidf, static, gnn, encoder, single-agent, "
                "rag or sequential. Can be repeated.",
            ),
        ] = None,
        limit: Limit = None,
        fit_limit: FitLimit = None,
        seed: Seed = 0,
        predictions: Annotated[Path | None, Option(metavar="FILE", help="Write each sample's score here.")] = None,
        format: Format = "text",
        encoder: Annotated[
            str, Option(metavar="NAME|DIR", help="What --method encoder fine-tunes.")
        ] = "microsoft/codebert-base",
        clones: Clones = None,
        model: Model = None,
        base_url: BaseUrl = None,
        max_tokens: MaxTokens = None,
        max_cost: MaxCost = None,
        dry_run: DryRun = False,
        verify: Verify = False,
        assignments: Assignments = None,
        jobs: Jobs = None,
        no_cache: NoCache = False,
    ) -> None:
        with _session("methods", locals()) as session:
            from vulnagent.evaluation.datasets import Loader
            from vulnagent.evaluation.experiment import Experiment

            choices = (fit or (), split, limit, fit_limit, seed, encoder)
            experiment = Experiment(Loader(dataset, clones), file, session.settings, session.runner, *choices)
            rows = experiment.compare(list(dict.fromkeys(method or ["ours"])), predictions)
            session.result |= experiment.heading() | {"rows": rows}

    return compare


def _studying(study: Literal["ablate", "sweep", "cost", "errors"]) -> Callable[..., None]:
    def run(
        dataset: Annotated[Literal["devign", "bigvul", "primevul", "jit", "repos"], Argument()],
        file: Annotated[Path, Argument(metavar="FILE", help="For repos, a folder with a repository in each folder.")],
        labels: Annotated[
            Path | None, Option(metavar="DIR", help="For repos: where NAME/ground-truth.json lies. Default: FILE.")
        ] = None,
        fit: Fit = None,
        split: Split = None,
        limit: Limit = None,
        fit_limit: FitLimit = None,
        seed: Seed = 0,
        count: Annotated[int, Option(metavar="N", min=1, help="How many to sample.", hidden=study != "errors")] = 100,
        format: Format = "text",
        clones: Clones = None,
        model: Model = None,
        base_url: BaseUrl = None,
        max_tokens: MaxTokens = None,
        max_cost: MaxCost = None,
        dry_run: DryRun = False,
        verify: Verify = False,
        assignments: Assignments = None,
        jobs: Jobs = None,
        no_cache: NoCache = False,
    ) -> None:
        with _session(study, locals()) as session:
            from vulnagent.evaluation import datasets, experiment, repositories, studies, variants

            settings, subject = session.settings, None
            if dataset != "repos":
                loader, choices = datasets.Loader(dataset, clones), (fit or (), split, limit, fit_limit, seed)
                subject = experiment.Experiment(loader, file, settings, session.runner, *choices)
            elif fit or split or limit or fit_limit:
                raise UsageError("repos are scanned whole, with no fitting; leave out --fit, --split and the limits")
            chosen = subject or repositories.Repositories(file, labels or file, session.runner, settings, seed)
            if study == "errors":
                session.result |= studies.sample_mistakes(chosen, count, seed)
            else:
                tried = {"ablate": variants.ablations, "sweep": variants.sweeps, "cost": variants.costs}[study]
                session.result |= studies.vary(chosen, tried(settings))

    return run


app.command("devign", help="Compare methods on Devign's functions.")(_comparing("devign"))
app.command("bigvul", help="Compare methods on Big-Vul's functions, and locate their flawed lines.")(
    _comparing("bigvul")
)
app.command("primevul", help="Compare methods on PrimeVul's functions or pairs.")(_comparing("primevul"))
app.command("jit", help="Compare methods on CodeJIT's commits.")(_comparing("jit"))
app.command("ablate", help="Measure ours without each of its parts.")(_studying("ablate"))
app.command("sweep", help="Measure ours at several values of K, B and the two thresholds.")(_studying("sweep"))
app.command("cost", help="Compare layered scheduling with always-full execution.")(_studying("cost"))
app.command("errors", help="Sample the mistakes of ours.")(_studying("errors"))


@app.command()
def commits(
    file: Annotated[Path, Argument(metavar="FILE", help="The cases, as JSON.")],
    clones: Annotated[Path, Option(metavar="DIR", help="A folder of clones, each named owner___name.")],
    seed: Seed = 0,
    format: Format = "text",
    model: Model = None,
    base_url: BaseUrl = None,
    max_tokens: MaxTokens = None,
    max_cost: MaxCost = None,
    assignments: Assignments = None,
    jobs: Jobs = None,
) -> None:
    """Locate the flawed lines of the commits that introduced known flaws."""
    with _session("commits", locals()) as session:
        from vulnagent.evaluation.commits import localise

        session.result |= localise(file, clones, session.settings, session.runner, seed)


@app.command()
def figures(
    results: Annotated[list[Path], Argument(metavar="RESULT.json", help="What --format json printed.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Where the images go.")] = Path(),
) -> None:
    """Draw the figures for which there are results."""
    need("eval", "bench")
    from vulnagent.evaluation.figures import draw

    for file in draw(results, output):
        print(printable(str(file)))


@contextmanager
def _session(experiment: str, flags: dict[str, Any]) -> Iterator[_Session]:
    """Prints the result at the end."""
    need("eval", "bench")
    from vulnagent.evaluation import tables
    from vulnagent.evaluation.running import Runner

    settings = _settings(flags)
    with stderr.progress_bar() as bar:
        known = {"experiment": experiment, "model": settings.model, "dry_run": settings.dry_run}
        yield (session := _Session(settings, Runner(bar or _logging()), known))
    for problem in list(session.runner.problems)[:5]:
        stderr.warning(problem)
    lines = (printable(line, sys.stdout.encoding or "utf-8") for line in tables.as_text(session.result))
    with suppress(BrokenPipeError):
        print(tables.as_json(session.result) if flags["format"] == "json" else "\n".join(lines), flush=True)


def _settings(flags: dict[str, Any]) -> Settings:
    from vulnagent.workspace.configuration import load_settings

    given = {name: flags.get(name) for name in ("model", "base_url", "max_tokens", "max_cost", "jobs")}
    given |= {name: True for name in ("dry_run", "verify") if flags.get(name)}
    given |= {"cache": False} if flags.get("no_cache") else {}
    # This folder has no settings file, so the one of the current folder cannot change a result.
    nowhere = {"root": Path(__file__).parent, **{name: value for name, value in given.items() if value is not None}}
    settings = load_settings([nowhere["root"]], nowhere, flags["assignments"] or []).model_copy(update={"root": None})
    if unfit := next((name for name in _NOT_FOR_BENCH if getattr(settings, name)), None):
        raise UsageError(f"the setting {unfit} does not apply to bench")
    if settings.model is not None or settings.base_url:
        from vulnagent.llm.endpoint import check

        check(settings)
    return settings


def _logging() -> Callable[[str, int, int], None]:
    """Progress for a log file: a line now and then."""
    due = time.monotonic() + _LOG_SECONDS

    def advance(phase: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _LOG_SECONDS
            stderr.note(f"{phase}: {done:,} of {total:,}")

    return advance
