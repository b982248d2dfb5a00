"""Works out how to compile a few files of a tree, without running its build."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vulnagent.analysis.ir import Module
from vulnagent.languages.c.preprocessor import Commands

_SOURCES = (".c", ".cc", ".cpp", ".cxx", ".c++")
_INCLUDE = re.compile(r'(?m)^\s*#\s*include\s*(["<])([^">\n]+)')
_LIBRARIES = {"sqlite3.h": ["-lsqlite3"], "zlib.h": ["-lz"], "openssl": ["-lssl", "-lcrypto"], "crypt.h": ["-lcrypt"]}


class Recipe(NamedTuple):
    files: list[str]
    options: list[str]


def recipe(entry: Module, used: Sequence[Module], tree: Mapping[str, Module], commands: Commands) -> Recipe:
    """The driver includes the entry's file, so that it can call a static function. The others are linked."""
    command = commands.get(entry.path)
    folders = [*command.search.quoted, *command.search.general] if command else []
    options, pending = list[str](), list(dict.fromkeys((entry, *used)))
    included: set[str] = set()
    for module in pending:
        for _, name in _INCLUDE.findall(module.source.data.decode()):
            options += _LIBRARIES.get(name.partition("/")[0], ())
            if path := _find(name, module.path, folders, tree):
                included.add(path)
                pending += [tree[path]] if tree[path] not in pending else []
                if f"/{path}".endswith(f"/{name}"):
                    folders.append(path.removesuffix(name) or ".")
    # They come after the system's, so that a header of the tree cannot take the place of one that the driver needs.
    options += [f"{flag}./{folder}" for folder in dict.fromkeys(folders) for flag in ("-iquote", "-idirafter")]
    for action, name, value in re.findall(r"#(define|undef) +(\S+) *(.*)", command.directives if command else ""):
        options.append(f"-D{name}={value}" if action == "define" else f"-U{name}")
    files = [module.path for module in used if module is not entry and module.path.endswith(_SOURCES)]
    options += ["-D_GLIBCXX_SANITIZE_VECTOR"] if any(module.language == "cpp" for module in pending) else []
    return Recipe([path for path in files if path not in included], list(dict.fromkeys(options)))


def _find(name: str, includer: str, folders: Sequence[str], tree: Mapping[str, Module]) -> str | None:
    home = posixpath.dirname(includer)
    for folder in (home, *folders):
        if (path := posixpath.normpath(posixpath.join(folder, name))) in tree:
            return path
    candidates = [path for path in tree if f"/{path}".endswith(f"/{name}")]
    return max(candidates, key=lambda path: len(posixpath.commonpath([home, path])), default=None)
