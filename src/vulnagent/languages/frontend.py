"""What a language gives the loader, and how the loader finds it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from vulnagent.analysis.ir import Module
from vulnagent.analysis.program import Linker
from vulnagent.core.source import SourceFile
from vulnagent.knowledge.api import Knowledge
from vulnagent.workspace.discovery import Workspace


@dataclass(frozen=True)
class FrontEnd:
    lower: Callable[[SourceFile], Module]
    """Raises SyntaxError if nothing can be read."""
    link: Callable[[Workspace, Sequence[str], Knowledge], Linker]
    """It is given the paths of the language's files, which may not be lowered yet."""
    files_needed_by: Callable[[Module], Iterable[str]] = lambda _: ()
    """Where the imports of a file that is scanned alone may be."""
    templates: tuple[str, ...] = ()
    """The endings of the files that a `render` row can name."""


@cache
def front_end(language: str) -> FrontEnd:
    found: FrontEnd = import_module(f"vulnagent.languages.{language}.frontend").FRONT_END
    return found
