"""Gives the agents a model as their second source of judgement."""

from vulnagent.pipeline.audit import Audit


def review(audit: Audit) -> None:
    audit.problems.append("this version cannot consult a model")
