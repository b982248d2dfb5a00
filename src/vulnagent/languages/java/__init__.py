"""Java."""

SUFFIXES = (".java",)
