"""Finds the file of the tree that an `#include` means."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection
from typing import NamedTuple

from vulnagent.core.source import SourceFile

_STANDARD = """
    aio alloca assert byteswap complex cpio crypt ctype dirent dlfcn elf endian err errno error execinfo fcntl features
    fenv float fnmatch ftw getopt glob grp iconv ifaddrs inttypes iso646 langinfo libgen libintl limits link locale
    malloc math memory mqueue netdb paths poll pthread pwd regex resolv sched search semaphore setjmp shadow signal
    spawn stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string strings syscall sysexits
    syslog tar termios tgmath threads time uchar ucontext unistd utime utmp wait wchar wctype wordexp
"""
_STANDARD_NAMES = frozenset(f"{name}.h" for name in _STANDARD.split())
_SYSTEM_FOLDERS = ("sys/", "arpa/", "net/", "netinet/")
_FOREIGN_NAMES = frozenset({"windows.h", "io.h", "process.h", "direct.h", "conio.h", "share.h"})
_NAME = re.compile(r'"([^"\n]+)"|<([^>\n]+)>')
_INCLUDE = re.compile(rb'#[ \t]*(?:include|include_next|import)[ \t]*("[^"\n]{1,300}"|<[^>\n]{1,300}>)')


class Include(NamedTuple):
    name: str
    angled: bool = False

    @property
    def standard(self) -> bool:
        """It names a header of C, POSIX or, having no suffix, C++."""
        return self.name in _STANDARD_NAMES or self.name.startswith(_SYSTEM_FOLDERS) or "." not in self.name


class SearchPath(NamedTuple):
    """Folders, relative to the root."""

    quoted: tuple[str, ...] = ()
    general: tuple[str, ...] = ()


def parse_include(text: str) -> Include | None:
    match = _NAME.match(text)
    return Include((match[1] or match[2]).replace("\\", "/"), match[1] is None) if match else None


def includes_of(source: SourceFile) -> list[Include]:
    """Every header that the file names, in any branch."""
    found = (parse_include(name.decode(errors="replace")) for name in _INCLUDE.findall(source.data))
    return list(dict.fromkeys(include for include in found if include))


def distance(first: str, second: str) -> tuple[int, int]:
    """How many folders lie on the way up from one file, and then down to the other."""
    up, down = first.split("/")[:-1], second.split("/")[:-1]
    shared = next((i for i, (a, b) in enumerate(zip(up, down, strict=False)) if a != b), min(len(up), len(down)))
    return len(up) - shared, len(down) - shared


class Resolver:
    """Answers only with the paths it was given, so no include leads out of the tree."""

    def __init__(self, paths: Collection[str]) -> None:
        self._paths = frozenset(paths)
        self._by_name: dict[str, list[str]] = {}
        for path in sorted(self._paths):
            self._by_name.setdefault(posixpath.basename(path), []).append(path)
        self._resolved: dict[tuple[str, Include, SearchPath], list[str]] = {}

    def resolve(self, importer: str, include: Include, search: SearchPath) -> str | None:
        key = (importer.rpartition("/")[0], include, search)
        if key not in self._resolved:
            self._resolved[key] = self._listed(*key) + self._guessed(importer, include)
        # A header that names itself wraps another of the same name.
        return next((path for path in self._resolved[key] if path != importer), None)

    def _listed(self, folder: str, include: Include, search: SearchPath) -> list[str]:
        folders = search.general if include.angled else (folder, *search.quoted, *search.general)
        candidates = (posixpath.normpath(posixpath.join(folder, include.name)) for folder in folders)
        return [path for path in candidates if path in self._paths]

    def _guessed(self, importer: str, include: Include) -> list[str]:
        system = include.standard or include.name in _FOREIGN_NAMES
        if system and include.angled:
            return []
        tail = "/" + posixpath.normpath(include.name).replace("../", "")
        matches = [path for path in self._by_name.get(posixpath.basename(tail), ()) if f"/{path}".endswith(tail)]
        if system:  # "string.h" is the project's own only in a folder that is likely to be searched
            matches = [path for path in matches if _likely_searched(f"/{path}".removesuffix(tail), importer)]
        return sorted(matches, key=lambda path: distance(importer, path))[:2]


def _likely_searched(folder: str, importer: str) -> bool:
    return f"/{importer}".startswith(folder.removesuffix("/include") + "/")
