"""The files under the root as a commit, the index or the work tree has them. Nothing is checked out."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from vulnagent.core.errors import UsageError
from vulnagent.workspace import git
from vulnagent.workspace.files import LeftOut, Unreadable, read_bytes, too_large

Kind = Literal["file", "link", "submodule"]
_KINDS: dict[str, Kind] = {"120000": "link", "160000": "submodule"}
_ABSENT = "its content is not in this partial clone; clone without --filter"


class Entry(NamedTuple):
    kind: Kind = "file"
    blob: str = ""
    """Git's id of its content. Empty for a file that is read from disk."""
    data: bytes | None = None
    """Content that is in neither place, as after a patch."""


@dataclass(frozen=True)
class Snapshot:
    root: Path
    entries: Mapping[str, Entry] = field(default_factory=dict)
    """By path, relative to the root."""
    _read: dict[str, bytes | Unreadable] = field(default_factory=dict)
    """By blob, or by `/` and the path for a file on disk. Snapshots that derive from each other share it."""

    def at_commit(self, commit: str | None) -> Snapshot:
        """Empty for None."""
        rows = _rows(git.run(self.root, "ls-tree", "-r", "-z", commit)) if commit else ()
        return replace(self, entries={path: Entry(_KINDS.get(mode, "file"), blob) for (mode, _, blob), path in rows})

    def in_index(self) -> Snapshot:
        entries = {}
        for (mode, blob, stage), path in _rows(git.run(self.root, "ls-files", "--stage", "-z", hooks_index=True)):
            if stage != "0":
                raise UsageError(f"--staged: {path} has a merge conflict; resolve and stage it first")
            entries[path] = Entry(_KINDS.get(mode, "file"), blob)
        return replace(self, entries=entries)

    def on_disk(self) -> Snapshot:
        """In git, the tracked files and those that are not ignored."""
        if git.top_level(self.root) is None:
            return replace(self, entries={path: self._on_disk(path) for path in _walk(self.root)})
        entries = {}
        for (flag, mode, blob, _), path in _rows(git.run(self.root, "ls-files", "--stage", "-t", "-z")):
            if mode == "160000" or (flag == "S" and not os.path.lexists(self.root / path)):  # a sparse checkout
                entries[path] = Entry(_KINDS.get(mode, "file"), blob)
            elif os.path.isfile(file := f"{self.root}/{path}") or os.path.islink(file):
                entries[path] = self._on_disk(path)
        listing = git.run(self.root, "ls-files", "--others", "--exclude-standard", "-z")
        untracked = [os.fsdecode(name) for name in listing.split(b"\0")[:-1]]
        environments = tuple(path.removesuffix("pyvenv.cfg") for path in untracked if path.endswith("/pyvenv.cfg"))
        for path in (path for path in untracked if not path.startswith(environments)):
            entries[path.rstrip("/")] = Entry("submodule") if path.endswith("/") else self._on_disk(path)
        return replace(self, entries=entries)

    def _on_disk(self, path: str) -> Entry:
        return Entry("link" if os.path.islink(f"{self.root}/{path}") else "file")

    def edited(self, edits: Mapping[str, bytes | None]) -> Snapshot:
        """With new content for some files. None deletes one."""
        kept = {path: entry for path, entry in self.entries.items() if path not in edits}
        written = {path: Entry(data=data) for path, data in edits.items() if data is not None}
        return replace(self, entries=kept | written)

    def read(self, path: str) -> bytes:
        """Raises `Unreadable`."""
        if (entry := self.entries.get(path)) is None:
            raise Unreadable("no such file")
        if entry.kind != "file":
            raise LeftOut(f"a {entry.kind}")
        if entry.data is not None:
            if refusal := too_large(path, len(entry.data)):
                raise refusal
            return entry.data
        if (key := entry.blob or f"/{path}") not in self._read:
            self.prefetch([path])
        if isinstance(found := self._read[key], Unreadable):
            raise found
        return found

    def size(self, path: str) -> int:
        """0 for a file that cannot be read."""
        with suppress(Unreadable):
            return len(self.read(path))
        return 0

    def target(self, path: str) -> str | None:
        """Where a link leads, relative to the root. None for anything else."""
        if (entry := self.entries.get(path)) is None or entry.kind != "link":
            return None
        self.prefetch([path])
        written = self._read[entry.blob] if entry.blob else os.readlink(self.root / path)
        if not isinstance(written, str | bytes):
            return None
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), os.fsdecode(written)))

    def differs(self, other: Snapshot, path: str) -> bool:
        mine, theirs = self.entries.get(path), other.entries.get(path)
        if mine == theirs or mine is None or theirs is None or (mine.blob and theirs.blob):
            return mine != theirs
        if mine.kind != "file" or theirs.kind != "file":
            return mine.kind != theirs.kind or self.target(path) != other.target(path)
        with suppress(Unreadable):
            return self.read(path) != other.read(path)
        # It may be too large to read, or not in a partial clone.
        return git.ask(self.root, "hash-object", "--no-filters", "--", path) != (mine.blob or theirs.blob)

    def export(self, folder: Path) -> None:
        """Writes the regular files that can be read. A forged tree may name places outside itself."""
        folder.mkdir()
        self.prefetch(self.entries)
        for path in self.entries:
            if {"", "..", ".git"}.isdisjoint(path.replace("\\", "/").split("/")):
                with suppress(Unreadable, OSError):
                    (folder / path).parent.mkdir(parents=True, exist_ok=True)
                    (folder / path).write_bytes(self.read(path))

    def prefetch(self, paths: Iterable[str]) -> None:
        """Asks git for many files at once."""
        blobs: dict[str, str] = {}
        for path in paths:
            entry = self.entries[path]
            if entry.kind == "submodule" or entry.data is not None or (entry.blob or f"/{path}") in self._read:
                continue
            if entry.blob:
                blobs[entry.blob] = path
                continue
            try:
                self._read[f"/{path}"] = read_bytes(self.root / path, self.root)
            except Unreadable as error:
                self._read[f"/{path}"] = error
        if blobs:
            self._read.update(dict.fromkeys(blobs, Unreadable(_ABSENT)) | _read_blobs(self.root, blobs))


def _rows(listing: bytes) -> Iterator[tuple[list[str], str]]:
    for row in listing.split(b"\0")[:-1]:
        fields, _, path = row.partition(b"\t")
        yield fields.decode().split(), os.fsdecode(path)


def _walk(root: Path) -> Iterator[str]:
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name not in (".git", ".hg", ".svn")]
        yield from (Path(folder, name).relative_to(root).as_posix() for name in names)


def _read_blobs(root: Path, paths: Mapping[str, str]) -> dict[str, bytes | Unreadable]:
    """`paths` has one of each blob's."""
    sizes = _sizes(root, list(paths))
    refusals = {blob: too_large(paths[blob], size) for blob, size in sizes.items()}
    found: dict[str, bytes | Unreadable] = {blob: refusal for blob, refusal in refusals.items() if refusal}
    wanted = [blob for blob in sizes if blob not in found]
    output, end = git.run(root, "cat-file", "--batch", given=wanted), -1
    for blob in wanted:
        start = output.index(b"\n", end + 1) + 1
        found[blob] = output[start : (end := start + sizes[blob])]
    return found


def _sizes(root: Path, blobs: list[str]) -> dict[str, int]:
    """Of those that the clone has."""
    try:
        listing = git.run(root, "cat-file", "--batch-check", given=blobs)
    except git.GitError:  # in a partial clone git gives up at the first one that it lacks, as we do not let it fetch
        listing = git.run(root, "cat-file", "--batch-check", "--batch-all-objects", "--unordered")
    wanted, rows = set(blobs), map(str.split, listing.decode().splitlines())
    return {row[0]: int(row[2]) for row in rows if row[1] == "blob" and row[0] in wanted}
