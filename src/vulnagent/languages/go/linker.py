"""Finds the folder that an import path means, and the files in it that declare a name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from posixpath import dirname, join, normpath
from typing import NamedTuple

from vulnagent.analysis.program import Unit
from vulnagent.knowledge.api import Knowledge
from vulnagent.workspace.discovery import Unreadable, Workspace

_MODULE = re.compile(rb'^\s*module\s+"?([^\s"]+)', re.M)
_REPLACED = re.compile(rb"^[ \t]*(?:replace[ \t]+)?(\S+)(?:[ \t]+v\S+)?[ \t]+=>[ \t]+(\.\S*)", re.M)
_DECLARED = re.compile(
    rb"""(?xms)
      \b(?:func|type|var|const) \s+ (\w+ (?:\s*,\s*\w+)*)
    | \bfunc \s* \( \s* (?:\w+\s+)? \*? (\w+)                 # a method adds to its receiver's type
    | \b(?:type|var|const) \s* \( (?=(.{0,200000}?) (?:^\)|\Z))  # any word of a group may be a name
    """
)
_WORD = re.compile(rb"\w+")


class _Module(NamedTuple):
    folder: str
    path: str
    replaced: dict[str, str]
    """The folders that its `replace` lines put in place of other modules."""


class GoLinker:
    prelude = "builtins"
    constructor = "<constructor>"
    main = ""
    protocols = {"text": "Error String"}  # noqa: RUF012

    def __init__(self, workspace: Workspace, paths: Sequence[str], knowledge: Knowledge) -> None:
        self._workspace = workspace
        self._knowledge = knowledge
        self._files: dict[str, list[str]] = defaultdict(list)
        for path in sorted(paths, key=lambda path: path.endswith("_test.go")):
            self._files[dirname(path)].append(path)
        self._module_of = cache(self._find_module)
        self._unit = cache(self._make_unit)
        self._declarations = cache(self._read_declarations)
        self._modules = {module.path: module.folder for module in map(self._module_of, self._files) if module}

    def find(self, importer: str, name: str) -> Unit | None:
        here = dirname(importer)
        if name.startswith("."):
            return self._unit(_tidy(join(here, name)))
        own = self._module_of(here)
        # Several modules of a tree may share a path, as examples and exercises do.
        roots = self._modules | ({**own.replaced, own.path: own.folder} if own else {})
        for root, rest in _splits(name):
            if root in roots and (unit := self._unit(_tidy(join(roots[root], rest)))):
                return unit
        if own or name == self.prelude or self._knowledge.api(name).known:
            return None
        # With no go.mod, the end of the path is all that we can go by.
        tails = [rest for _, rest in reversed(list(_splits(name))) if rest]
        tails += [""] * name.endswith(f"/{self._workspace.root.name}")
        return next(filter(None, map(self._unit, tails)), None)

    def child(self, unit: Unit, name: str) -> Unit | None:
        return None

    def units(self) -> list[Unit]:
        return list(filter(None, map(self._unit, self._files)))

    def _find_module(self, folder: str) -> _Module | None:
        with suppress(Unreadable):
            data = self._workspace.consult(join(folder, "go.mod")).data
            if named := _MODULE.search(data):
                replaced = {old.decode(): _tidy(join(folder, new.decode())) for old, new in _REPLACED.findall(data)}
                return _Module(folder, named[1].decode(), replaced)
        return self._module_of(dirname(folder)) if folder else None

    def _make_unit(self, folder: str) -> Unit | None:
        if folder not in self._files:
            return None
        module = self._module_of(folder)
        name = _tidy(join(module.path, folder.removeprefix(module.folder).lstrip("/"))) if module else f"./{folder}"
        return Unit(folder, name, None, partial(self._declaring, folder))

    def _declaring(self, folder: str, name: str) -> Sequence[str]:
        if not name.isascii():
            return self._files[folder]
        return list(self._declarations(folder).get(name.encode(), ()))

    def _read_declarations(self, folder: str) -> dict[bytes, dict[str, None]]:
        found: dict[bytes, dict[str, None]] = defaultdict(dict)
        for path in self._files[folder]:
            with suppress(Unreadable):
                for groups in _DECLARED.findall(self._workspace.read(path).data):
                    for word in _WORD.findall(b"".join(groups)):
                        found[word][path] = None
        return found


def _splits(path: str) -> Iterator[tuple[str, str]]:
    """Each way to cut it into a module's path and a folder, longest module first."""
    parts = path.split("/")
    for count in range(len(parts), 0, -1):
        yield "/".join(parts[:count]), "/".join(parts[count:])


def _tidy(folder: str) -> str:
    return "" if (tidied := normpath(folder)) == "." else tidied
