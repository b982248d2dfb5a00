"""Applies a library's rows to a call in typed code."""

from vulnagent.analysis.machine.library.rows import call

__all__ = ["call"]
