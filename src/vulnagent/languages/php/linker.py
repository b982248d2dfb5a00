"""Finds the file that declares a name, as an autoloader would, and the files that an `include` can mean."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property, partial
from posixpath import basename, commonprefix, dirname, join, normpath

from vulnagent.analysis.program import Unit
from vulnagent.analysis.values import HOLE
from vulnagent.knowledge.api import Knowledge
from vulnagent.languages.php.index import Index
from vulnagent.workspace.discovery import Workspace

CONSTANTS = "<constants>"
"""What every file imports all the names of."""
GLOBAL_FUNCTIONS = "php.<function>"
"""Like `builtins`, for a name that cannot mean a function of the file's own namespace."""

_MOST_INCLUDED = 24
_UNKNOWN_START = re.compile(r"^[\0./]*(?<!\.)")
_FRAMEWORK = re.compile(r"(^|/)(vendor|wp-includes|wp-admin)/")


class PhpLinker:
    """`builtins.f` and `N.f()` name a function, `php.c` and `N.C` a class."""

    prelude = "builtins"
    constructor = "__construct"
    main = ""

    def __init__(self, workspace: Workspace, paths: Sequence[str], knowledge: Knowledge) -> None:
        self.protocols = {
            "call": "__invoke", "text": "__toString", "[]": "offsetGet", "[]=": "offsetSet", "each": "getIterator",
        }  # fmt: skip
        self._workspace, self._paths, self._knowledge = workspace, paths, knowledge
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            self._by_name[basename(path)].append(path)
        self._find = cache(self._search)
        self._included = cache(self._fitting)

    @property
    def globals(self) -> Collection[str]:
        return self._index.globals

    def find(self, importer: str, name: str) -> Unit | None:
        return self._find(importer, name)

    def child(self, unit: Unit, name: str) -> Unit | None:
        return None

    def units(self) -> list[Unit]:
        return []

    def included(self, importer: str, pattern: str, engine: str) -> Sequence[str]:
        if engine == "blade":
            pattern = f"{HOLE}/{pattern.rpartition('::')[2].replace('.', '/')}.blade.php"
        elif engine == "twig":
            pattern = f"{HOLE}/" + re.sub(r"^@\w+/", "", pattern)
        return self._included(dirname(importer), pattern.replace("\\", "/"))

    @cached_property
    def _index(self) -> Index:
        return Index(self._workspace, (path for path in self._paths if not path.endswith((".twig", ".blade.php"))))

    def _search(self, importer: str, name: str) -> Unit | None:
        index = self._index
        if name == CONSTANTS:
            return Unit(name, name, None, partial(self._defining, importer))
        space, _, word = name.lower().removesuffix("()").rpartition(".")
        is_function = space in ("builtins", GLOBAL_FUNCTIONS) or name.endswith("()")
        own = index.namespaces[importer][:1] if space == "builtins" else []
        is_modelled = self._knowledge.api(name).known
        for wanted in (*own, "" if space in ("builtins", GLOBAL_FUNCTIONS, "php") else space):
            paths = (index.functions if is_function else index.classes).get(word, ())
            fitting = [
                path
                for path in paths
                if (wanted == "*" or wanted in (index.namespaces[path] or [""]))
                and not (is_modelled and self._only_supplies(path, word))
                and (not is_function or index.declares(path, word))
            ]
            if fitting:
                path = self._likeliest(importer, fitting)[0]
                return Unit(name, name, path, member=declared_as(word, is_function))
        return None

    def _only_supplies(self, path: str, word: str) -> bool:
        """Whether the file is a framework's own, or fills in a function that an old version of PHP lacks."""
        fills_in = re.compile(rb"function_exists\s*\(\s*.%b.\s*\)" % re.escape(word.encode(errors="replace")))
        return bool(_FRAMEWORK.search(path) or ("_" in word and fills_in.search(self._workspace.read(path).data)))

    def _defining(self, importer: str, constant: str) -> list[str]:
        is_modelled = self._knowledge.api(f"builtins.{constant}").known
        return [] if is_modelled else self._likeliest(importer, self._index.constants.get(constant, ()))[:3]

    def _likeliest(self, importer: str, paths: Iterable[str]) -> list[str]:
        """Of several that declare a name, first those whose own names the importer writes, then the nearest."""
        paths = _nearest_first(importer, paths)
        data = self._workspace.read(importer).data if len(paths) > 1 else b""
        return sorted(paths, key=lambda path: basename(path).encode(errors="replace") not in data)

    def _fitting(self, folder: str, pattern: str) -> list[str]:
        """`__DIR__` counts from the root. Any other start of a path is a guess, so its end alone may decide."""
        for start in (f"/{folder}", "/") if HOLE not in pattern else ():
            path = normpath(join(start, pattern)).lstrip("/")
            if path in self._by_name.get(basename(path), ()):
                return [path]
        tail = normpath(_UNKNOWN_START.sub("", pattern.rpartition("../")[2]))
        if HOLE not in tail:
            fitting = (path for path in self._by_name.get(basename(tail), ()) if f"/{path}".endswith(f"/{tail}"))
            return _nearest_first(f"{folder}/", fitting)[:1]
        if "/" not in tail and len(tail.partition(".")[0].strip(HOLE)) < 2:
            return []
        fits = re.compile("(?:^|/)" + "[^/]*".join(map(re.escape, tail.split(HOLE)[:4])) + "$").search
        found = _nearest_first(f"{folder}/", filter(fits, self._paths))
        return found if len(found) <= _MOST_INCLUDED else []


def declared_as(word: str, is_function: bool) -> str:
    """The key in `Module.imports` under which a file offers one of its declarations."""
    return f"{'function' if is_function else 'class'} {word.lower()}"


def _nearest_first(place: str, paths: Iterable[str]) -> list[str]:
    return sorted(paths, key=lambda path: (-commonprefix([path, place]).count("/"), path.count("/"), path))
