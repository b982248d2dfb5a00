from os import system as execute

from .text import quoted, trimmed as tidy

__all__ = ["execute", "quoted", "tidy"]
