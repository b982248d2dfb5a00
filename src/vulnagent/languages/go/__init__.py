"""Go."""

SUFFIXES = (".go",)
