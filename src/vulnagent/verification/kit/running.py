"""How a printed test runs itself."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress

from .channel import Channel


def project_root(path: str) -> str:
    """The nearest folder above the test, or else above the current one, that holds `path`."""
    for folder in (os.path.dirname(os.path.abspath(__file__)), os.getcwd()):
        while not os.path.exists(os.path.join(folder, path)) and folder != os.path.dirname(folder):
            folder = os.path.dirname(folder)
        if os.path.exists(os.path.join(folder, path)):
            return folder
    raise SystemExit(f"{path} was not found: keep this test inside the project, or run it from there")


def run_apart() -> None:
    """Runs this file as a program, since its stand-ins must be in place before the project is imported."""
    result = subprocess.run([sys.executable, os.path.abspath(__file__)], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-2000:]


def not_needed(folder: str, names: list[str]) -> list[str]:
    environments = [name for name in names if os.path.exists(os.path.join(folder, name, "pyvenv.cfg"))]
    return [".git", ".tox", "node_modules", "__pycache__", *environments]


def run_test(path: str, scenario: Callable[[], str]) -> None:
    """Exits with 1 if the scenario shows the flaw or cannot be run. It works on a copy of the project."""
    channel, root = Channel(), project_root(path)
    with tempfile.TemporaryDirectory() as scratch:
        if not channel.is_open:
            original, root = root, os.path.join(os.path.realpath(scratch), os.path.basename(root))
            with suppress(shutil.Error):  # it has copied all that it could
                shutil.copytree(original, root, symlinks=True, ignore=not_needed)
        os.chdir(root)
        sys.path[0], sys.argv[1:] = root, []
        try:
            flaw = scenario()
        except BaseException as error:
            traceback.print_exc()
            flaw = f"the test could not run: {type(error).__name__}: {error}"
            channel.tell(error=flaw)
        else:
            channel.tell(escape=flaw)
        print(f"FAILED: {flaw}" if flaw else "passed", file=sys.__stderr__, flush=True)
    os._exit(bool(flaw))  # the project's threads must not keep it waiting
