"""Finds the file that holds a class, by the package that each file declares."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from posixpath import basename, commonprefix, dirname, join, splitext

from vulnagent.analysis.dialect import SLASH_COMMENTS
from vulnagent.analysis.ir import Module
from vulnagent.analysis.program import Unit
from vulnagent.languages.java import PAGES
from vulnagent.languages.java.outline import CONSTRUCTOR
from vulnagent.languages.java.resources import Resources
from vulnagent.workspace.discovery import Unreadable, Workspace

OWN_FOLDER = "."
"""Stands for the package with no name, which each folder has by itself."""

_PACKAGE = re.compile(rb"(?:\s|%b)*+package\s+([^;]+);" % SLASH_COMMENTS.encode())
_TOP_LEVEL = re.compile(rb"(?m)^(?:[a-z-]+ +){0,4}@?(?:class|interface|enum|record)\s+([\w$]+)")


class JavaLinker:
    prelude = "builtins"
    constructor = CONSTRUCTOR
    main = ""
    protocols = {  # noqa: RUF012
        "call": "run call apply accept get test",
        "each": "iterator",
        "text": "toString",
    }

    def __init__(self, workspace: Workspace, paths: Sequence[str]) -> None:
        self.settings = Resources(workspace).values
        self._classes: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        """Paths, by package and simple name."""
        for path in (path for path in paths if not path.lower().endswith(PAGES)):
            with suppress(Unreadable):  # the loader reports it
                self._add(path, workspace.read(path).data)
        self._unit = cache(self._make_unit)

    def _add(self, path: str, data: bytes) -> None:
        declared = _PACKAGE.match(data)
        package = "".join(declared[1].decode(errors="replace").split()) if declared else f"/{dirname(path)}"
        for name in {splitext(basename(path))[0], *(name.decode() for name in _TOP_LEVEL.findall(data))}:
            self._classes[package][name].append(path)

    def find(self, importer: str, name: str) -> Unit | None:
        package = f"/{dirname(importer)}" if name == OWN_FOLDER else name
        return self._unit(package, dirname(importer)) if package in self._classes else None

    def child(self, unit: Unit, name: str) -> Unit | None:
        return None

    def units(self) -> list[Unit]:
        return [self._unit(package, "") for package in self._classes]

    def _make_unit(self, package: str, folder: str) -> Unit:
        return Unit(f"{package} from {folder}", package, None, partial(self._nearest_first, package, folder))

    def _nearest_first(self, package: str, folder: str, name: str) -> list[str]:
        """Several modules of a build may each have a class of the same name."""
        paths = self._classes[package].get(name, [])
        return sorted(paths, key=lambda path: -len(commonprefix([path, f"{folder}/"])))


def files_needed_by(module: Module) -> Iterator[str]:
    """Those of its own package."""
    mentioned = {name for function in module.functions for name in function.mentions if name.isidentifier()}
    return (join(dirname(module.path), f"{name}.java") for name in sorted(mentioned) if name[0].isupper())
