"""Stage I: scores every region by its names and its place, without running any analysis."""

from vulnagent.screening.risk import screen
from vulnagent.screening.target import select

__all__ = ["screen", "select"]
