"""Where a report goes: standard output, or a file."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import Protocol

from rich.console import Console

from vulnagent.core.errors import UsageError
from vulnagent.reports.page import Medium
from vulnagent.workspace.atomic import replace_file

_DEVICE_FOLDERS = (Path("/dev"), Path("/dev/fd"))
_CODE = {".py", ".ipynb", ".c", ".h", ".cc", ".cpp", ".hpp", ".js", ".jsx", ".ts", ".tsx", ".java", ".go", ".php"}


class Destination(Protocol):
    medium: Medium

    def write(self, text: str) -> None: ...


class StandardOutput:
    def __init__(self) -> None:
        console = Console()
        colour = console.color_system is not None and not (console.no_color or console.legacy_windows)
        self.medium = Medium(console.encoding, colour)

    def write(self, text: str) -> None:
        try:
            print(text, end="", flush=True)
        except OSError as error:
            # Python flushes once more at exit, and would print a second failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):
                raise UsageError(f"cannot write the report: {error.strerror}") from error


class OutputFile:
    medium = Medium()

    def __init__(self, path: Path, flag: str) -> None:
        """Refuses a path that cannot be written, so that no scan is wasted on it."""
        self._path, self._flag = path, flag
        self._target = Path(os.path.realpath(path))
        # A pipe or a device has no content to replace.
        self._is_stream = os.path.exists(path) and (not path.is_file() or path.parent in _DEVICE_FOLDERS)
        if os.path.isdir(path):
            raise self._refusal("is a folder")
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise self._refusal("is read-only")
        try:
            if not self._is_stream:
                TemporaryFile(dir=self._target.parent).close()
                self._target.exists()  # Raises if the name is too long.
        except OSError as error:
            raise self._refusal(str(error.strerror)) from error

    def write(self, text: str) -> None:
        try:
            if self._is_stream:
                with self._path.open("ab") as stream:
                    stream.write(text.encode())
            else:
                replace_file(self._target, text)
        except OSError as error:
            raise self._refusal(str(error.strerror)) from error

    def _refusal(self, problem: str) -> UsageError:
        return UsageError(f"{self._flag} {self._path}: {problem}")


def choose_destination(output: Path | None, root: Path, scanned: Sequence[Path], flag: str = "--output") -> Destination:
    if output is None or output.as_posix() in ("-", "/dev/stdout"):
        return StandardOutput()
    if os.path.islink(output) and output.parent.resolve().is_relative_to(root):
        raise UsageError(f"{flag} {output}: is a link in the scanned tree, which could lead anywhere")
    if os.path.isfile(output) and (
        output.suffix.lower() in _CODE or any(map(output.samefile, filter(os.path.isfile, scanned)))
    ):
        raise UsageError(f"{flag} {output}: would overwrite source code or an input")
    return OutputFile(output, flag)
