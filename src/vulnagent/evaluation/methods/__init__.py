"""Every method that `--method` can name. Each is fitted on a setup, and gives a detector."""

from __future__ import annotations

from collections.abc import Callable
from difflib import get_close_matches
from importlib import import_module

from vulnagent.core.errors import UsageError
from vulnagent.core.extras import need
from vulnagent.evaluation.methods import agentic, plain
from vulnagent.evaluation.methods.ours import Ours
from vulnagent.evaluation.methods.setup import Detector, Setup
from vulnagent.evaluation.variants import changed

Method = Callable[[Setup], Detector]


def _neural(name: str) -> Method:
    def fit(setup: Setup) -> Detector:
        need("encoders", f"--method {name}")
        method: Method = import_module(f"{__name__}.{name}").fit
        return method(setup)

    return fit


METHODS: dict[str, Method] = {
    "ours": lambda setup: Ours(setup).detector(setup.settings),
    "no-slm": lambda setup: Ours(setup).detector(changed(setup.settings, **{"weights.gamma": 0.0})),
    "no-analysis": plain.text_alone,
    "always": plain.always,
    "length": plain.length,
    "tfidf": plain.tfidf,
    "static": plain.static,
    "gnn": _neural("gnn"),
    "encoder": _neural("encoder"),
    "single-agent": agentic.single_agent,
    "rag": agentic.rag,
    "sequential": agentic.sequential,
}
WITH_A_MODEL = ("single-agent", "rag", "sequential")


def check_name(name: str) -> None:
    if name not in METHODS:
        hint = "".join(f"did you mean {close!r}? " for close in get_close_matches(name, METHODS, n=1))
        raise UsageError(f"no method is named {name!r}; {hint}The methods are {', '.join(METHODS)}")
