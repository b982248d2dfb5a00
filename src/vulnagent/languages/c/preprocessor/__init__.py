"""Macros, includes and `#if`, with no compiler."""

from vulnagent.languages.c.preprocessor.compile_commands import Command, Commands, read_commands
from vulnagent.languages.c.preprocessor.expansion import Expansion, Piece
from vulnagent.languages.c.preprocessor.includes import Include, includes_of
from vulnagent.languages.c.preprocessor.preprocessor import Preprocessor

__all__ = ["Command", "Commands", "Expansion", "Include", "Piece", "Preprocessor", "includes_of", "read_commands"]
