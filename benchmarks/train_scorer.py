"""Trains the learned scorer S_lm that the package ships.

    python benchmarks/train_scorer.py --fit DATASET=FILE... --test DATASET=FILE...

No function of a --test file is trained on. Each data set, and each of its two classes, counts the same: otherwise the
scorer would learn which data set a function comes from.
"""

import argparse
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings
from vulnagent.evaluation.datasets import Loader
from vulnagent.evaluation.fitting import balanced
from vulnagent.evaluation.methods.ours import Ours
from vulnagent.evaluation.methods.setup import Setup
from vulnagent.evaluation.running import Runner
from vulnagent.evaluation.samples import Sample
from vulnagent.evaluation.splits import without
from vulnagent.screening.learned import SHIPPED

MOST_BYTES = 2_000_000
_TERMS_OF_A_FAMILY = 5_000
_ROWS_OF_A_DATA_SET = 16_000


def load(arguments: list[str]) -> dict[str, list[Sample]]:
    found = defaultdict(list)
    for dataset, _, file in (argument.partition("=") for argument in arguments):
        if dataset not in ("devign", "bigvul", "primevul"):
            raise UsageError(f"write devign=FILE, bigvul=FILE or primevul=FILE, not {dataset!r}")
        found[dataset] += Loader(dataset).load(Path(file))[0]
    return found


def evened(samples: list[Sample]) -> list[Sample]:
    vulnerable = sum(sample.label for sample in samples)
    return [replace(each, weight=1 / (vulnerable if each.label else len(samples) - vulnerable)) for each in samples]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fit", nargs="+", required=True, metavar="DATASET=FILE")
    parser.add_argument("--test", nargs="+", required=True, metavar="DATASET=FILE")
    parser.add_argument("--output", type=Path, default=SHIPPED)
    arguments = parser.parse_args()

    test = [sample for samples in load(arguments.test).values() for sample in samples]
    kept = {name: balanced(without(rows, test), _ROWS_OF_A_DATA_SET, 0) for name, rows in load(arguments.fit).items()}
    fitting = [sample for samples in kept.values() for sample in evened(samples)]
    setup = Setup("function", fitting, Settings(), Runner(lambda *_: None), most_terms=_TERMS_OF_A_FAMILY)
    trained_on = ", ".join(f"{len(samples):,} functions of {name}" for name, samples in kept.items())
    text = replace(Ours(setup).fitted.scorer, trained_on=trained_on).dumps()
    if len(text) > MOST_BYTES:
        raise UsageError(f"the scorer has {len(text):,} bytes, which is too many to ship")
    arguments.output.write_text(text, encoding="utf-8")
    print(f"{arguments.output}: {len(text):,} bytes, from {trained_on}")


if __name__ == "__main__":
    try:
        main()
    except UsageError as error:
        sys.exit(f"error: {error}")
