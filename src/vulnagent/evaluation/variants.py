"""The settings that the paper's ablations and sweeps try."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from vulnagent.core.settings import Settings

_K, _B = (4, 8, 12, 16), (2000, 4000, 6000, 8000)
_THRESHOLDS = ((0.75, 0.40), (0.82, 0.48), (0.88, 0.48), (0.82, 0.35), (0.82, 0.55))
"""`tau_high` and `tau_low`."""


def changed(settings: Settings, **values: Any) -> Settings:
    """By dotted name."""
    for name, value in values.items():
        section, _, inner = name.partition(".")
        update = getattr(settings, section).model_copy(update={inner: value}) if inner else value
        settings = settings.model_copy(update={section: update})
    return settings


def always_full(settings: Settings) -> Settings:
    """Every region goes to every agent and, if there is a sandbox, every finding is tested."""
    return changed(settings, verify_all=settings.verifies, **{"llm.exhaustive": True, "agents.router": False})


def ablations(settings: Settings) -> Iterator[tuple[str, Settings | None]]:
    """None for a part that is off already."""
    one_agent = {f"agents.{name}": False for name in ("router", "semantic", "logic", "sceptic")}
    yield "full", settings
    yield "without layered scheduling", always_full(settings)
    yield "without context", changed(settings, **{"stages.context": False})
    yield "without Sceptic", changed(settings, **{"agents.sceptic": False})
    yield "without verification", changed(settings, verify=False, verify_all=False) if settings.verifies else None
    yield "without memory", changed(settings, **{"stages.memory": False})
    yield "without S_lm", changed(settings, **{"weights.gamma": 0.0})
    yield "single agent", changed(settings, **one_agent)


def sweeps(settings: Settings) -> Iterator[tuple[str, Settings | None]]:
    yield from ((f"K={k}", changed(settings, k=k)) for k in _K)
    yield from ((f"B={b}", changed(settings, b=b)) for b in _B)
    for high, low in _THRESHOLDS:
        yield f"tau={high:.2f}/{low:.2f}", changed(settings, tau_high=high, tau_low=low)


def costs(settings: Settings) -> Iterator[tuple[str, Settings | None]]:
    yield "always full", always_full(settings)
    yield "layered", settings
