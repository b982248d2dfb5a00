"""Finds the file that an import means, as Node and the TypeScript compiler would."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from posixpath import dirname, join, normpath, splitext
from typing import Any

from vulnagent.analysis import ir
from vulnagent.analysis.program import Unit
from vulnagent.knowledge.api import Knowledge
from vulnagent.languages.javascript import CODE
from vulnagent.workspace.discovery import Unreadable, Workspace

_NOT_JSON = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=(?:\s|//[^\n]*\n)*[}\]])', re.DOTALL)
"""The comments and last commas that a tsconfig.json may have. A string is matched to be kept."""
_ROOT_ALIAS = re.compile(r"[@~#]/")
_LONGEST_CHAIN = 8

_Aliases = list[tuple[str, str]]
"""Each pattern, and a path that it stands for. Either may hold one `*`."""


class JavaScriptLinker:
    prelude = "builtins"
    constructor = "constructor"
    main = ""
    protocols = {"text": "toString"}  # noqa: RUF012

    def __init__(self, workspace: Workspace, paths: Sequence[str], knowledge: Knowledge) -> None:
        self._workspace = workspace
        self._knowledge = knowledge
        self._units = {path: Unit(path, f"./{path}", path) for path in paths}
        self._aliases = cache(self._aliases_at)
        self._json = cache(self._read)
        self._found = cache(self._resolve)
        self._packages = cache(self._own_packages)

    def find(self, importer: str, name: str) -> Unit | None:
        return self._found(dirname(importer), name) if name != self.prelude else None

    def child(self, unit: Unit, name: str) -> Unit | None:
        return None

    def units(self) -> list[Unit]:
        return list(self._units.values())

    def _resolve(self, folder: str, name: str) -> Unit | None:
        paths = (path for stem in self._stems(folder, name) for path in _spellings(normpath(stem)))
        return next((self._units[path] for path in paths if path in self._units), None)

    def _stems(self, folder: str, name: str) -> Iterator[str]:
        if name.startswith("."):
            yield join(folder, name)
            return
        is_library = self._knowledge.api(name).known
        for pattern, target in self._aliases(folder):
            before, star, after = pattern.partition("*")
            if name == pattern or (
                star and name.startswith(before) and name.endswith(after) and (before or not is_library)
            ):
                yield target.replace("*", name[len(before) : len(name) - len(after)])
        if _ROOT_ALIAS.match(name):  # a bundler's settings are code, but this is what they usually say
            yield from (join(above, source, name[2:]) for above in _ancestors(folder) for source in ("src", ""))
        package = "/".join(name.split("/")[: 1 + name.startswith("@")])
        if not is_library and (home := self._packages().get(package)) is not None:
            inner = name[len(package) + 1 :]
            main = inner or str(self._json(join(home, "package.json")).get("main", ""))
            yield from (join(home, main), join(home, "src", inner))

    def _aliases_at(self, folder: str) -> _Aliases:
        for name in ("tsconfig.json", "jsconfig.json"):
            if self._json(join(folder, name)):
                return self._aliases_in(join(folder, name))
        return self._aliases(dirname(folder)) if folder else []

    def _aliases_in(self, path: str) -> _Aliases:
        """A file's own options come before those of the file that it extends."""
        base, home, paths = None, "", dict[str, Any]()
        for _ in range(_LONGEST_CHAIN):
            settings = self._json(path)
            options = _mapping(settings.get("compilerOptions"))
            if base is None and isinstance(options.get("baseUrl"), str):
                base = join(dirname(path), options["baseUrl"])
            if not paths:
                home, paths = dirname(path), _mapping(options.get("paths"))
            if not isinstance(extended := settings.get("extends"), str):
                break
            path = normpath(join(dirname(path), extended.removesuffix(".json") + ".json"))
        listed = (
            (pattern, each) for pattern, targets in paths.items() if isinstance(targets, list) for each in targets
        )
        aliases = [(pattern, join(home if base is None else base, str(target))) for pattern, target in listed]
        return sorted(aliases, key=lambda alias: -len(alias[0])) + ([] if base is None else [("*", join(base, "*"))])

    def _own_packages(self) -> dict[str, str]:
        """The folders of a monorepo's packages, by name."""
        folders = sorted({above for path in self._units for above in _ancestors(dirname(path)) if above.count("/") < 3})
        return {str(self._json(join(folder, "package.json")).get("name")): folder for folder in folders}

    def _read(self, path: str) -> dict[str, Any]:
        """A file that is missing or broken says nothing, and its imports are then taken for libraries."""
        if path.startswith(("..", "/")) or not path.isprintable():
            return {}
        try:
            return _mapping(json.loads(_NOT_JSON.sub(r"\1", self._workspace.consult(path).data.decode())))
        except (Unreadable, ValueError, RecursionError):
            return {}


def files_needed_by(module: ir.Module) -> list[str]:
    """Where the imports of a file that is scanned alone may be."""
    stems = (normpath(join(dirname(module.path), name)) for name in sorted(module.dependencies) if name[:1] == ".")
    return [path for stem in stems for path in _spellings(stem) if path.isprintable() and not path.startswith("..")]


def _spellings(stem: str) -> Iterator[str]:
    """TypeScript imports a file under the name that it will have once it is compiled."""
    yield stem
    plain = splitext(stem)[0] if stem.endswith(CODE) else stem
    yield from (each + suffix for each in (plain, normpath(join(stem, "index"))) for suffix in CODE)


def _ancestors(folder: str) -> Iterator[str]:
    yield folder
    while folder:
        yield (folder := dirname(folder))


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
