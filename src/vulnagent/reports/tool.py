"""How a report names the program that wrote it."""

from importlib import metadata

NAME = "VulnAgent-X"


def version() -> str:
    return metadata.version("vulnagent-x")
