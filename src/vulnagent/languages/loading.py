"""Reads and lowers a workspace's files into one program."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from posixpath import splitext

from vulnagent.analysis.ir import Module
from vulnagent.analysis.program import Program
from vulnagent.core.report import Skipped
from vulnagent.knowledge.api import Knowledge
from vulnagent.languages import python, templates, workers
from vulnagent.languages.python import lowering as python_lowering
from vulnagent.languages.python.linker import PythonLinker, files_needed_by
from vulnagent.languages.python.routes import declared_routes
from vulnagent.languages.templates import lowering as template_lowering
from vulnagent.workspace.discovery import Unreadable, Workspace

_FRONT_ENDS = {
    **dict.fromkeys(python.SUFFIXES, python_lowering.lower),
    **dict.fromkeys(templates.SUFFIXES, template_lowering.lower),
}
SUFFIXES = tuple(_FRONT_ENDS)


def load(
    workspace: Workspace, knowledge: Knowledge, jobs: int | None, progress: Callable[[int, int], None]
) -> tuple[Program, list[Skipped]]:
    """The program, and the files that could not be made part of it."""
    modules: dict[str, Module] = {}
    failed: list[Skipped] = []
    paths = list(workspace.files)
    # A lone file adds what it imports to the list as it goes.
    lower = partial(_lower, workspace)
    for done, lowered in enumerate(map(lower, paths) if workspace.lone else workers.in_order(lower, paths, jobs)):
        progress(done, len(paths))
        if isinstance(lowered, Skipped):
            failed.append(lowered)
            continue
        modules[lowered.path] = lowered
        if workspace.lone:
            paths += [other for other in files_needed_by(lowered) if other not in paths and workspace.admits(other)]
    modules = dict(sorted(modules.items()))
    sources = [path for path, module in modules.items() if module.language == "python"]
    linker = PythonLinker(sources, workspace.root.name, lambda name: knowledge.api(name).known)
    # Templates work on Python's values, and import nothing from the tree.
    linkers = {"python": linker, "template": PythonLinker((), "", lambda _: True)}
    return Program(modules, linkers, declared_routes(modules, linker, workspace)), failed


def _lower(workspace: Workspace, path: str) -> Module | Skipped:
    try:
        return _FRONT_ENDS[splitext(path)[1].lower()](workspace.read(path))
    except Unreadable as error:
        return Skipped(path, error.reason, incomplete=True)
    except SyntaxError as error:
        return Skipped(path, error.msg, incomplete=True)
    except RecursionError:
        return Skipped(path, "its code is nested too deeply", incomplete=True)
