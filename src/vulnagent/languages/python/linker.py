"""Finds the file that a Python import means."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from posixpath import dirname, join, normpath, splitext

from vulnagent.analysis import ir
from vulnagent.analysis.program import Unit
from vulnagent.languages import templates


class PythonLinker:
    """Guesses `sys.path` from the tree: the importer's own folders first, then wherever a package starts."""

    prelude = "builtins"
    constructor = "__init__"
    main = ""
    protocols = {  # noqa: RUF012
        "call": "__call__",
        "enter": "__enter__ __aenter__",
        "each": "__iter__ __aiter__",
        "[]": "__getitem__",
        "[]=": "__setitem__",
        "missing": "__getattr__",
        "text": "__str__",
        "constructed": "__post_init__",
    }

    def __init__(self, paths: Iterable[str], root_name: str, is_library: Callable[[str], bool]) -> None:
        self._is_library = is_library
        self._files: dict[str, str] = {}
        self._packages: set[str] = set()
        self._folders: set[str] = set()
        # The root's own name is kept in front, since the root may itself be a package.
        self._top = root_name or "root"
        for path in paths:
            stem = splitext(join(self._top, path))[0]
            if stem.endswith("/__init__"):
                self._packages.add(stem := dirname(stem))
            self._files[stem] = path
            self._folders.update(_ancestors(stem))
        starts = {dirname(package) for package in self._packages} - self._packages
        self._roots = sorted({self._top, join(self._top, "src"), *starts}, key=lambda r: (r.count("/"), r))
        self._unit = cache(self._make_unit)
        self._candidates, self._bases = cache(self._list_candidates), cache(self._list_bases)

    def find(self, importer: str, name: str) -> Unit | None:
        units = self._candidates(importer.rpartition("/")[0], name)
        return next((unit for unit in units if unit.path != importer or "." in name), None)

    def _list_candidates(self, folder: str, name: str) -> list[Unit]:
        here = f"{self._top}/{folder}".rstrip("/")
        relative = name.lstrip(".").replace(".", "/")
        if name.startswith("."):
            for _ in range(len(name) - len(name.lstrip(".")) - 1):
                here = dirname(here)
            keys = [join(here, relative).rstrip("/")]
        else:
            keys = [base + relative for base in self._bases(here, relative.partition("/")[0])]
        return [unit for key in keys if (key in self._files or key in self._folders) and (unit := self._unit(key))]

    def _list_bases(self, here: str, first: str) -> list[str]:
        """Where a module whose name starts with this word may lie. Each is empty or ends in a slash."""
        nearby = [here, *_ancestors(here)]
        bases = [folder for folder in nearby if folder not in self._packages]
        # A folder or script that happens to share a library's name hides it only if it is a real package.
        if first in sys.stdlib_module_names or self._is_library(first):
            bases = [base for base in bases if _slashed(base) + first in self._packages]
        else:
            bases += (*self._roots, *nearby)
        return list(dict.fromkeys(map(_slashed, bases)))

    def child(self, unit: Unit, name: str) -> Unit | None:
        return self._unit(join(unit.key, name))

    def units(self) -> list[Unit]:
        return [unit for key in self._files if (unit := self._unit(key))]

    def _make_unit(self, key: str) -> Unit | None:
        if key not in self._files and key not in self._folders:
            return None
        base = dirname(key)
        while base in self._packages:
            base = dirname(base)
        return Unit(key, key[len(base) :].strip("/").replace("/", "."), self._files.get(key))


def files_needed_by(module: ir.Module) -> list[str]:
    """Where the imports and templates of a file that is scanned alone may be."""
    here, found = dirname(module.path), list[str]()
    for name in sorted(module.dependencies):
        stem = name.lstrip(".").replace(".", "/")
        levels = len(name) - len(stem)
        for base in {join(here, "../" * (levels - 1))} if levels else {"", here}:
            for each in (stem, *_ancestors(stem)):
                found += (join(base, f"{each}.py"), join(base, each, "__init__.py"))
    for node in (node for function in module.functions for node in ir.expressions(function)):
        if isinstance(node, ir.Constant) and isinstance(node.value, str) and node.value.endswith(templates.SUFFIXES):
            found.append(join("templates", node.value))
    return sorted(path for path in set(map(normpath, found)) if path.isprintable() and not path.startswith(("..", "/")))


def _slashed(folder: str) -> str:
    return folder and f"{folder}/"


def _ancestors(path: str) -> Iterator[str]:
    while path:
        yield (path := path.rpartition("/")[0])
