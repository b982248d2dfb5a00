"""A sandbox of Linux namespaces, set up by bubblewrap."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from vulnagent.core.verification import SandboxSettings
from vulnagent.verification.sandbox.interface import KIT, Job, NoSandbox, Outcome
from vulnagent.verification.sandbox.supervisor import supervise

_FOLDERS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include")
_SYSTEM = (
    *(f"{prefix}/{folder}" for prefix in ("", "/usr", "/usr/local") for folder in _FOLDERS),
    "/usr/share/zoneinfo",
    "/etc/alternatives",
    "/etc/ld.so.cache",
)
"""Programs, libraries and headers. Not all of /usr: projects are often kept in /usr/src."""
_ETC = {"passwd": "sandbox:x:1000:1000::/tmp:/bin/sh\n", "hosts": "127.0.0.1 localhost sandbox\n"}
_ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": "/tmp", "LANG": "C.UTF-8"}
_ORIGINAL = "/.tree"
_START = f'[ ! -d {_ORIGINAL} ] || cp -RP {_ORIGINAL}/. . && exec "$@"'
_HOW = (
    "install bubblewrap 0.8 or newer (`apt install bubblewrap`, `dnf install bubblewrap`) on Linux, and allow user "
    "namespaces; in Docker, pass `--security-opt seccomp=unconfined --security-opt apparmor=unconfined "
    "--security-opt systempaths=unconfined`"
)


class Bubblewrap:
    def __init__(self, limits: SandboxSettings) -> None:
        """Raises `NoSandbox` unless a trial run works."""
        self._limits = limits
        self._program = shutil.which("bwrap") or ""
        if not self._program:
            raise NoSandbox(f"no sandbox, so nothing was run: `bwrap` is not on the PATH; {_HOW}")
        try:
            outcome = self.run(Job(["echo", "ready"]))
        except (OSError, subprocess.SubprocessError) as error:
            outcome = Outcome(1, str(error))
        if outcome.status or outcome.output != "ready\n":
            cause = outcome.stopped or outcome.output.strip().partition("\n")[0] or f"exit code {outcome.status}"
            raise NoSandbox(f"no sandbox, so nothing was run: `bwrap` failed ({cause}); {_HOW}")

    def run(self, job: Job) -> Outcome:
        with TemporaryDirectory(prefix="vulnagent-") as scratch:
            for folder, files in (("kit", job.files), ("etc", _ETC)):
                Path(scratch, folder).mkdir()
                for name, text in files.items():
                    (file := Path(scratch, folder, name)).parent.mkdir(parents=True, exist_ok=True)
                    file.write_text(text, encoding="utf-8")
            command = [self._program, *self._isolation(), *self._view(job, scratch), *self._start(job)]
            return supervise(command, _ENVIRONMENT, self._limits)

    def _isolation(self) -> Iterator[str]:
        yield from ("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL")
        yield from ("--uid", "1000", "--gid", "1000", "--hostname", "sandbox", "--new-session", "--die-with-parent")

    def _view(self, job: Job, scratch: str) -> Iterator[str]:
        """All that can be written lies on one file system in memory, of a fixed size."""
        yield from ("--size", str(self._limits.disk_mb << 20), "--tmpfs", "/", "--dir", "/tmp")
        # If root starts the sandbox, the kernel's settings under /proc/sys would be writable.
        yield from ("--proc", "/proc", "--remount-ro", "/proc")
        yield from ("--dev", "/dev", "--size", str(16 << 20), "--tmpfs", "/dev/shm", "--remount-ro", "/dev")
        for path in filter(os.path.exists, _SYSTEM):
            yield from ("--ro-bind", path, path)
        for name in _ETC:
            yield from ("--ro-bind", f"{scratch}/etc/{name}", f"/etc/{name}")
        for inside, outside in sorted(job.mounts.items()):
            if not any(map(inside.is_relative_to, _SYSTEM)):
                is_program = outside.is_file() and inside != outside and outside in job.mounts
                yield from ("--symlink" if is_program else "--ro-bind", str(outside), str(inside))
        yield from ("--ro-bind", f"{scratch}/kit", KIT)
        if job.tree:
            # A tree that is itself a package is imported by its folder's name.
            folder = f"/project/{job.tree.name}"
            yield from ("--ro-bind", str(job.tree), _ORIGINAL, "--dir", folder, "--chdir", folder)

    def _start(self, job: Job) -> Iterator[str]:
        limits = self._limits
        yield from ("--", "prlimit", "--core=0", f"--nproc={limits.processes + 1}")
        if not job.sanitised:
            yield f"--data={limits.memory_mb << 20}"
        yield from ("sh", "-c", _START, "sh", *job.command)
