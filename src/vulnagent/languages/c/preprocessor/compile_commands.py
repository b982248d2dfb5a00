"""Reads include paths and defines from a `compile_commands.json`. No command is ever run."""

from __future__ import annotations

import json
import posixpath
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from vulnagent.languages.c.preprocessor.includes import SearchPath

_OPTION = re.compile(r"(-I|-iquote|-isystem|-idirafter|-D|-U|-include(?!-pch)|-imacros)(.*)", re.DOTALL)
_DRIVE = re.compile(r"^[A-Za-z]:(?=/)")


class Command(NamedTuple):
    """How one file is compiled."""

    search: SearchPath = SearchPath()
    directives: str = ""
    """Its `-D` and `-U` options in order, as lines of C."""
    forced: tuple[str, ...] = ()
    """What `-include` names: relative to the root where it lies there, and otherwise as written."""


Commands = Mapping[str, Command]
"""By the file's path relative to the root."""


class _Entry(NamedTuple):
    directory: str
    file: str
    arguments: list[str]


def read_commands(text: str, root: Path) -> Commands:
    """Raises `ValueError` if the text is no compilation database. A file's first entry counts."""
    try:
        rows = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"compile_commands.json is not valid JSON: {error}") from None
    if not isinstance(rows, list):
        raise ValueError("compile_commands.json must hold a list of entries")
    here = _absolute("/", root.resolve().as_posix())
    entries = [_entry(row, number, here) for number, row in enumerate(rows, 1)]
    checkout = _checkout(entries, root, here)
    commands: dict[str, Command] = {}
    for entry in entries:
        if (path := _inside(entry.file, checkout)) and path not in commands:
            commands[path] = _command(entry, checkout, root)
    return commands


def _entry(row: object, number: int, root: str) -> _Entry:
    where = f"compile_commands.json, entry {number}"
    if not isinstance(row, dict) or not isinstance(row.get("file"), str):
        raise ValueError(f'{where}: "file" is missing or is not a string')
    if not isinstance(directory := row.get("directory", "."), str):
        raise ValueError(f'{where}: "directory" is not a string')
    arguments = row.get("arguments")
    if arguments is None and isinstance(command := row.get("command"), str):
        try:
            arguments = shlex.split(command) if re.search(r"""['"\\]""", command) else command.split()
        except ValueError as error:
            raise ValueError(f'{where}: "command" cannot be split: {error}') from None
    if not isinstance(arguments, list) or not all(isinstance(argument, str) for argument in arguments):
        raise ValueError(f'{where}: needs a "command" string or an "arguments" list of strings')
    directory = _absolute(root, directory)
    return _Entry(directory, _absolute(directory, row["file"]), arguments)


def _checkout(entries: list[_Entry], root: Path, here: str) -> str:
    """Where the tree stood when the database was made: the folder under which most entries name its files."""
    if any(_inside(entry.file, here) for entry in entries):
        return here
    votes: Counter[str] = Counter()
    for entry in entries:
        parts = entry.file.split("/")[:64]
        cuts = (cut for cut in range(1, len(parts)) if _is_file(root, "/".join(parts[cut:])))
        if cut := next(cuts, 0):
            votes["/".join(parts[:cut])] += 1
    return votes.most_common(1)[0][0] if votes else here


def _command(entry: _Entry, checkout: str, root: Path) -> Command:
    folders: dict[str, list[str]] = {"-iquote": [], "-I": [], "-isystem": [], "-idirafter": []}
    lines, forced = [], []
    for option, value in _options(entry.arguments):
        if option == "-D":
            name, equals, body = value.replace("\n", " ").partition("=")
            lines.append(f"#define {name} {body if equals else 1}\n")
        elif option == "-U":
            lines.append(f"#undef {value}\n")
        else:
            path = _inside(_absolute(entry.directory, value), checkout)
            if option not in folders:
                forced.append(path if path and _is_file(root, path) else value)
            elif path is not None:
                folders[option].append(path)
    search = SearchPath(tuple(folders["-iquote"]), (*folders["-I"], *folders["-isystem"], *folders["-idirafter"]))
    return Command(search, "".join(lines), tuple(forced))


def _options(arguments: list[str]) -> Iterator[tuple[str, str]]:
    remaining = (argument for argument in arguments if argument != "-Xclang")
    for argument in remaining:
        if (match := _OPTION.fullmatch(argument)) and (value := match[2] or next(remaining, "")):
            yield match[1], value


def _absolute(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, _DRIVE.sub("", path.replace("\\", "/"))))


def _inside(path: str, folder: str) -> str | None:
    prefix = folder.rstrip("/") + "/"
    return path[len(prefix) :] if f"{path}/".startswith(prefix) else None


def _is_file(root: Path, path: str) -> bool:
    try:
        return (root / path).is_file()
    except OSError:
        return False
