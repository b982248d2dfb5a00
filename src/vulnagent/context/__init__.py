"""Stage II: the code around a region, ranked and cut to a budget, and what it adds to a claim."""

from vulnagent.context.agent import ContextAgent

__all__ = ["ContextAgent"]
