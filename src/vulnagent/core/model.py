"""How a language model is used, and what it cost."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from vulnagent.core.section import Section

DRY_RUN = "it is a dry run"
"""Why a region that would have been reviewed was not."""

_Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class ModelSettings(Section):
    """The `llm` table."""

    timeout: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 120
    """Seconds to wait for one reply."""
    retries: Annotated[int, Field(ge=0, le=10)] = 3
    concurrency: Annotated[int, Field(ge=1, le=64)] = 4
    reply_tokens: Annotated[int, Field(ge=1)] = 4096
    """The longest reply, reasoning included."""
    temperature: _Amount | None = None
    """None leaves it to the server, since some models refuse any value."""
    input_price: _Amount | None = None
    output_price: _Amount | None = None
    """In US dollars for a million tokens. None takes the provider's list price."""
    may_dismiss: bool = False
    """A refutation dismisses a finding of the analysis, if the guard that it cites stands in the flow's way."""
    comments: bool = False
    """Show the model the code's comments too."""
    exhaustive: bool = False
    """Send every region to every agent."""
    suggest_knowledge: bool = False
    knowledge_file: Path | None = None
    """Where the suggestions go. None is a new file in the user's data folder."""


@dataclass(frozen=True, slots=True)
class PlannedRequest:
    """A request that was not sent: in a dry run, or while it waits in a batch."""

    agent: str
    subject: str
    prompt_tokens: int
    reply_tokens: int
    """The likely length in a dry run, and the limit in a batch."""
    cost: float | None
    instructions: str = ""
    material: str = ""
    """The two texts are kept only in a dry run."""


@dataclass(frozen=True, slots=True)
class Unreviewed:
    path: str
    line: int
    function: str
    reason: str


@dataclass(frozen=True, slots=True)
class ModelUsage:
    name: str
    dry_run: bool = False
    requests: int = 0
    """Those that the model answered in this scan, or in its batch."""
    cached: int = 0
    """Those that an earlier scan had paid for."""
    prompt_tokens: int = 0
    reply_tokens: int = 0
    cost: float | None = None
    """In US dollars. None if the model's price is unknown."""
    planned: tuple[PlannedRequest, ...] = ()
    problem: str | None = None
    """Why some question went unanswered."""
    stopped: bool = False
    """The problem is such that nothing more is sent."""
    reviewed: int = 0
    """How many regions it reviewed in full."""
    unreviewed: tuple[Unreviewed, ...] = ()
    ungrounded: int = 0
    """Its claims and refutations that were dropped, because what they quote is not there."""
    early_exit_rate: float | None = None
    """The share of the analysis's claims that were accepted or dismissed without it."""
    knowledge_file: str | None = None
    """The library file that it proposed."""
