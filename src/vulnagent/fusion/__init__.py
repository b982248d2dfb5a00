"""Stage V: weighs the evidence, and turns claims into findings."""

from vulnagent.fusion.findings import Verdict, Verdicts
from vulnagent.fusion.score import confidence_of, score

__all__ = ["Verdict", "Verdicts", "confidence_of", "score"]
