"""Finds the files that a Python interpreter needs, without running anything of the scanned tree."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from vulnagent.core.errors import UsageError


@dataclass(frozen=True, slots=True)
class Interpreter:
    program: Path
    mounts: dict[Path, Path]


def find_interpreter(named: Path | None, root: Path) -> Interpreter:
    """`named` is a program, a name on the PATH or a virtual environment. None is the one that runs us."""
    program = _program(named, root) if named else Path(sys.executable)
    real = program.resolve()
    prefixes = {real.parent.parent}
    mounts = {real: real, program: real}
    if (settings := program.parent.parent / "pyvenv.cfg").is_file():
        mounts[settings] = settings
        prefixes.add(settings.parent)
        # The file may belong to the scanned tree, so it can add only another name for the same installation.
        for home in re.findall(r"(?m)^home *= *(.*\S)", settings.read_text(errors="replace")):
            if os.path.isfile(base := Path(home, real.name)) and base.read_bytes() == real.read_bytes():
                prefixes |= {base.parent.parent, base.resolve().parent.parent}
    # Only the libraries: a prefix may be the user's home, or the project itself.
    for prefix in prefixes:
        for folder in (prefix / "lib", prefix / "lib64"):
            if folder.is_dir() and folder.resolve().is_relative_to(prefix.resolve()):
                mounts[folder] = folder.resolve()
    return Interpreter(program, mounts)


def _program(named: Path, root: Path) -> Path:
    wanted = named / "bin" / "python" if os.path.isdir(named) else named
    found = shutil.which(wanted.absolute()) or shutil.which(wanted)
    if not found:
        raise UsageError(f"--python {named}: no such program")
    program = Path(os.path.abspath(found))
    with program.open("rb") as file:
        if file.read(2) != b"#!":
            return program
    if not program.resolve().is_relative_to(root):  # a version manager's shim knows the real one
        ask = [found, "-I", "-S", "-c", "import sys; print(sys.executable)"]
        answer = subprocess.run(ask, capture_output=True, text=True, stdin=subprocess.DEVNULL).stdout.strip()
        if os.path.isfile(answer):
            return Path(answer)
    raise UsageError(f"--python {named}: is a script; name the interpreter itself")
