"""Tries each thing that a scan may need from this machine."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal

from vulnagent.core import extras
from vulnagent.core.folders import cache_folder
from vulnagent.core.settings import Settings
from vulnagent.llm.endpoint import Endpoint
from vulnagent.llm.exchange import Failure, Request
from vulnagent.verification.sandbox import KIT, Bubblewrap, Job, NoSandbox, Sandbox
from vulnagent.workspace import git

GRAMMARS = {
    "Python": ("tree_sitter_python", "language", "x = 1"),
    "C": ("tree_sitter_c", "language", "int x;"),
    "C++": ("tree_sitter_cpp", "language", "class X {};"),
    "JavaScript": ("tree_sitter_javascript", "language", "let x;"),
    "TypeScript": ("tree_sitter_typescript", "language_typescript", "let x: number;"),
    "Java": ("tree_sitter_java", "language", "class X {}"),
    "Go": ("tree_sitter_go", "language", "package x\n"),
    "PHP": ("tree_sitter_php", "language_php", "<?php $x = 1;"),
}
"""Each one's module, the function that loads it, and code that it must parse."""

_OLDEST_GIT = (2, 30)
"""The first in which `rev-parse` knows `--end-of-options`."""
_USES = {
    "llm": "--model",
    "mcp": "`vulnagent mcp`",
    "cluster": "`vulnagent fleet`",
    "eval": "`vulnagent bench`",
    "encoders": "the neural baselines of `vulnagent bench`",
}
_REPLY_TOKENS = 32


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    state: Literal["ok", "absent", "broken"]
    """What is `absent` only keeps some flag or command from working. What is `broken` spoils scans."""
    detail: str
    remedy: str = ""


def examine(settings: Settings) -> Iterator[Check]:
    yield from _grammars()
    yield _git()
    yield _cache()
    try:
        sandbox = Bubblewrap(settings.sandbox)
        yield Check("sandbox", "ok", "bubblewrap runs a command")
    except NoSandbox as error:
        sandbox = None
        cause, _, remedy = str(error).partition(": ")[2].partition("; install ")
        yield Check("sandbox", "absent", f"{cause}; --verify needs it", remedy and f"install {remedy}")
    yield _compiler(sandbox)
    yield from map(_extra, extras.EXTRAS)
    yield _model(settings)


def _grammars() -> Iterator[Check]:
    working = []
    for language, (module, loader, sample) in GRAMMARS.items():
        try:
            from tree_sitter import Language, Parser

            tree = Parser(Language(getattr(import_module(module), loader)())).parse(sample.encode())
            fault = "it misreads valid code" if tree.root_node.has_error else ""
        except (ImportError, AttributeError, ValueError) as error:
            fault = str(error)
        if fault:
            yield Check("grammar", "broken", f"{language}: {fault}", f"{extras.install_command()} --force-reinstall")
        else:
            working.append(language)
    if working:
        yield Check("grammars", "ok", ", ".join(working))


def _git() -> Check:
    remedy = "install git {}.{} or newer".format(*_OLDEST_GIT)
    found = re.search(r"(\d+)\.(\d+)\S*", git.ask(Path(), "--version") or "")
    if found and (int(found[1]), int(found[2])) >= _OLDEST_GIT:
        return Check("git", "ok", found[0])
    cause = f"{found[0]} is too old" if found else "it cannot be run"
    return Check("git", "absent", f"{cause}; --diff, --commit, --staged and history need it", remedy)


def _cache() -> Check:
    folder = cache_folder()
    try:
        TemporaryFile(dir=next(filter(os.path.lexists, (folder, *folder.parents)))).close()
    except OSError as error:
        detail = f"{folder}: {error.strerror}; `explain`, `fix` and `triage` need it, or a --report"
        return Check("cache", "absent", detail, "set XDG_CACHE_HOME to a folder that you can write")
    return Check("cache", "ok", str(folder))


def _compiler(sandbox: Sandbox | None) -> Check:
    use, remedy = "--verify needs it for C and C++", "install gcc and g++, with libasan and libubsan"
    if lacking := [name for name in ("gcc", "g++") if not shutil.which(name)]:
        return Check("compiler", "absent", f"no {' or '.join(lacking)} is on the PATH; {use}", remedy)
    if sandbox is None:
        return Check("compiler", "absent", "gcc and g++ are on the PATH, but are only run in the sandbox")
    script = f"for cc in gcc g++; do $cc -fsanitize=address,undefined {KIT}/empty.c -o /tmp/empty || exit; done"
    outcome = sandbox.run(Job(["sh", "-c", script], files={"empty.c": "int main(void) { return 0; }\n"}))
    if outcome.status:
        cause = outcome.stopped or outcome.output.strip().partition("\n")[0]
        return Check("compiler", "absent", f"it fails in the sandbox ({cause}); {use}", remedy)
    return Check("compiler", "ok", "gcc and g++ build with AddressSanitizer and UBSan")


def _extra(name: str) -> Check:
    if extras.is_installed(name):
        return Check(f"{name} extra", "ok", f"for {_USES[name]}")
    return Check(f"{name} extra", "absent", f"it is needed for {_USES[name]}", extras.install_command(name))


def _model(settings: Settings) -> Check:
    """It is sent one fixed sentence, and no code."""
    if settings.model is None:
        return Check("model", "absent", "none is named, and scans need none; --model PROVIDER:NAME tries one")
    try:
        from vulnagent.llm.server import Server

        server = Server(Endpoint.of(settings), settings.llm.model_copy(update={"retries": 0}))
        try:
            server.send(Request("This is a test of the connection.", "Reply with one word."), _REPLY_TOKENS)
        finally:
            server.close()
    except ImportError:
        return Check("model", "broken", f"{settings.model} needs the llm extra", extras.install_command("llm"))
    except Failure as failure:
        return Check("model", "broken", str(failure), "check the model's name, its key and --base-url")
    return Check("model", "ok", f"{settings.model} answers")
