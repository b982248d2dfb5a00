"""Runs a sandbox's command, hears its observer, and ends it at the first limit that it passes."""

from __future__ import annotations

import json
import os
import secrets
import selectors
import socket
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from vulnagent.core.verification import SandboxSettings
from vulnagent.verification.kit.channel import CHANNEL, KEY_LENGTH
from vulnagent.verification.sandbox.interface import Outcome

_GLANCE_SECONDS = 0.1
_MOST_REPORTED = 4 << 20


def supervise(command: Sequence[str], environment: Mapping[str, str], limits: SandboxSettings) -> Outcome:
    ours, theirs = socket.socketpair()
    key = secrets.token_hex(KEY_LENGTH // 2).encode()
    with ours, theirs:
        ours.sendall(key)
        # The environment is given to bubblewrap itself, whose own can be read in the sandbox's /proc.
        with subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=[theirs.fileno()],
            env={**environment, CHANNEL: str(theirs.fileno())},
        ) as process:
            theirs.close()
            assert process.stdout
            output, heard = bytearray(), bytearray()
            streams = {
                process.stdout.fileno(): (output, limits.output_kb << 10),
                ours.fileno(): (heard, _MOST_REPORTED),
            }
            try:
                stopped = _watch(process, streams, limits)
            finally:
                process.kill()  # and with it every process of its namespace
    return Outcome(process.returncode, output.decode(errors="replace"), tuple(_reports(heard, key)), stopped)


def _watch(process: subprocess.Popen[bytes], streams: dict[int, tuple[bytearray, int]], limits: SandboxSettings) -> str:
    deadline, glance = time.monotonic() + limits.seconds, time.monotonic() + _GLANCE_SECONDS
    with selectors.DefaultSelector() as selector:
        for stream in streams:
            selector.register(stream, selectors.EVENT_READ)
        while selector.get_map():
            for ready, _ in selector.select(_GLANCE_SECONDS):
                received, most = streams[ready.fd]
                if not (data := _read(ready.fd)):
                    selector.unregister(ready.fd)
                received += data
                if len(received) > most:
                    del received[most:]
                    return f"it printed more than {limits.output_kb:,} KB"
            if time.monotonic() > deadline:
                return f"it ran for more than {limits.seconds:,} s"
            if time.monotonic() > glance:
                glance = time.monotonic() + _GLANCE_SECONDS
                if excess := _excess(process.pid, limits):
                    return excess
    with suppress(subprocess.TimeoutExpired):
        process.wait(1)
    return ""


def _read(stream: int) -> bytes:
    try:
        return os.read(stream, 1 << 16)
    except ConnectionResetError:  # the job ended with its key unread
        return b""


def _excess(first: int, limits: SandboxSettings) -> str:
    """The kernel's own limits hold for each process alone, and that on processes does not bind root."""
    children: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError):
            status = Path("/proc", name, "stat").read_bytes().rpartition(b")")[2].split()
            children[int(status[1])].append((int(name), int(status[17]), int(status[21])))
    pending, threads, pages = [first], 0, 0
    while pending:
        for process, its_threads, its_pages in children.pop(pending.pop(), ()):
            pending.append(process)
            threads, pages = threads + its_threads, pages + its_pages
    if threads > limits.processes:
        return f"it started more than {limits.processes:,} processes"
    if pages * os.sysconf("SC_PAGE_SIZE") > limits.memory_mb << 20:
        return f"it used more than {limits.memory_mb:,} MB of memory"
    return ""


def _reports(heard: bytearray, key: bytes) -> Iterator[dict[str, Any]]:
    for line in heard.split(b"\n"):
        if line.startswith(key):
            with suppress(ValueError, RecursionError):
                if isinstance(report := json.loads(line[len(key) :]), dict):
                    yield report
