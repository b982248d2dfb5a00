"""Stage I: scores every region by its names and its place, without running any analysis."""

from vulnagent.screening.rescoring import rescore
from vulnagent.screening.risk import screen, screen_more
from vulnagent.screening.target import select

__all__ = ["rescore", "screen", "screen_more", "select"]
