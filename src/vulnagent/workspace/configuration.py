"""Gathers the settings: the user's own file, then the repository's, then the command line."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from platformdirs import user_config_path
from pydantic import ValidationError

from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings
from vulnagent.workspace import sides
from vulnagent.workspace.files import Unreadable, decode, read_bytes
from vulnagent.workspace.root import find_root
from vulnagent.workspace.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class _Entry:
    value: Any
    origin: str
    """Where it was set, as an error names it."""


_USERS_ALONE = frozenset(
    {"model", "base_url", "max_tokens", "max_cost", "dry_run", "batch", "llm"}
    | {"verify", "verify_all", "python", "sandbox"}
    | {"diff", "commit", "staged", "patch", "baseline"}
)
"""These send code away, run it, or choose what is judged."""

_TARGETS = frozenset({"root", "function", "diff", "commit", "staged", "patch"})

_Layer = dict[str, _Entry]
"""By dotted name."""


def load_settings(
    paths: Sequence[Path], overrides: Mapping[str, object] | None = None, assignments: Sequence[str] = ()
) -> Settings:
    """`overrides` holds flags or a caller's fields, and `assignments` the texts of `--set NAME=VALUE`."""
    own = _own_layer()
    given = _layer(overrides or {}, origin="")
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise UsageError(f"--set: write NAME=VALUE, not {assignment!r}")
        given |= _layer({name: value.strip()}, origin="--set")

    target = _validate({name: entry for name, entry in (own | given).items() if name in _TARGETS})
    root = find_root(paths, target.root)
    # A change is judged by the settings that it found, not by those that it brings.
    base = sides.choose(root, target).before if target.change_kind else None
    return _validate(own | _repository_layer(root, base) | given)


def policy_of(tree: Snapshot) -> Mapping[str, object] | None:
    """The repository's settings as written. None if they cannot be read."""
    try:
        return _repository_table(tree.root, tree)[1]
    except UsageError:
        return None


def _own_layer() -> _Layer:
    file = user_config_path("vulnagent", appauthor=False) / "vulnagent.toml"
    if not os.path.exists(file):
        return {}
    text = _read(file, lambda: read_bytes(file, file.resolve().parent))
    return _anchor_libraries(_layer(_parse(text, file), str(file)), file.parent)


def _repository_layer(root: Path, base: Snapshot | None) -> _Layer:
    file, table = _repository_table(root, base)
    layer = _anchor_libraries(_layer(table, file), root)
    if "root" in layer:
        raise UsageError(f"{file}: root: a repository's own file may not set it; pass --root")
    if name := next((name for name in layer if name.partition(".")[0] in _USERS_ALONE), None):
        raise UsageError(f"{file}: {name}: a repository's own file may not set it; use a flag or your own file")
    for library in layer["libraries"].value if "libraries" in layer else ():
        if not Path(os.path.realpath(library)).is_relative_to(root):
            raise UsageError(f"{file}: libraries: {library} is outside the root")
    return layer


def _repository_table(root: Path, base: Snapshot | None) -> tuple[str, Mapping[str, object]]:
    """With the file's name as an error should give it."""
    read = base.read if base else lambda name: read_bytes(root / name, root)
    when = " (before the change)" if base else ""
    if "vulnagent.toml" in base.entries if base else os.path.lexists(root / "vulnagent.toml"):
        file = f"{root / 'vulnagent.toml'}{when}"
        return file, _parse(_read(file, lambda: read("vulnagent.toml")), file)
    file = f"{root / 'pyproject.toml'}{when}"
    # A fault in a pyproject.toml that says nothing to us is no reason to refuse a scan.
    try:
        text = decode(read("pyproject.toml"))
    except Unreadable:
        return file, {}
    tools = _parse(text, file).get("tool") if "vulnagent" in text else None
    table = tools.get("vulnagent", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise UsageError(f"{file}: tool.vulnagent: should be a table")
    return file, table


def _read(file: Path | str, content: Callable[[], bytes]) -> str:
    try:
        return decode(content())
    except Unreadable as error:
        raise UsageError(f"{file}: {error.reason}") from error


def _parse(text: str, file: Path | str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{file}: not valid TOML: {error}") from error


def _flatten(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


_DEFAULTS = dict(_flatten(Settings().model_dump()))


def _layer(table: Mapping[str, object], origin: str) -> _Layer:
    layer = {}
    for written, value in _flatten(table):
        name = written.strip().lower().replace("-", "_")
        if name not in _DEFAULTS:
            raise _error(origin, f"unknown setting {written!r}{_suggestion(name)}")
        if isinstance(_DEFAULTS[name], tuple) and isinstance(value, str):
            value = [item.strip() for item in value.split(",") if item.strip()]
        layer[name] = _Entry(value, origin)
    return layer


def _suggestion(name: str) -> str:
    related = [known for known in _DEFAULTS if name in known.split(".")]
    closest = related or get_close_matches(name, _DEFAULTS, n=1)
    return f"; did you mean {closest[0]!r}?" if closest else ""


def _anchor_libraries(layer: _Layer, folder: Path) -> _Layer:
    """A settings file names library files relative to itself."""
    if (entry := layer.get("libraries")) is None:
        return layer
    libraries = _validate({"libraries": entry}).libraries
    if any("\0" in str(library) for library in libraries):
        raise _error(entry.origin, "libraries: a path cannot hold a NUL character")
    return layer | {"libraries": replace(entry, value=[folder / library for library in libraries])}


def _validate(layer: _Layer) -> Settings:
    table: dict[str, Any] = {}
    for name, entry in layer.items():
        section, _, key = name.rpartition(".")
        (table.setdefault(section, {}) if section else table)[key] = entry.value
    try:
        return Settings.model_validate(table)
    except ValidationError as error:
        fault = error.errors()[0]
        problem = fault["msg"].removeprefix("Value error, ").removeprefix("Input ").replace("tuple", "list")
        if name := ".".join(part for part in fault["loc"] if isinstance(part, str)):
            raise _error(layer[name].origin, f"{name}: {problem} (got {fault['input']!r})") from error
        # A rule about several settings names them in its message.
        origins = {entry.origin for name, entry in layer.items() if name in problem.split() and entry.origin}
        raise _error(" and ".join(sorted(origins)), problem) from error


def _error(origin: str, problem: str) -> UsageError:
    return UsageError(f"{origin}: {problem}" if origin else problem)
