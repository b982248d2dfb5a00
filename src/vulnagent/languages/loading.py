"""Reads and lowers a workspace's files into one program."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from vulnagent.analysis.ir import Module
from vulnagent.analysis.program import Linker, Program
from vulnagent.core.report import Skipped
from vulnagent.knowledge.shelf import Shelf
from vulnagent.languages import c, python, templates, workers
from vulnagent.languages.c.linker import CLinker
from vulnagent.languages.frontend import front_end
from vulnagent.languages.python import lowering as python_lowering
from vulnagent.languages.python.linker import PythonLinker, files_needed_by
from vulnagent.languages.python.routes import declared_routes, declares_routes
from vulnagent.languages.refusal import attempt
from vulnagent.languages.suffixes import LANGUAGE_OF, languages_in
from vulnagent.languages.templates import lowering as template_lowering
from vulnagent.workspace.discovery import Unreadable, Workspace

_FRONT_ENDS = {
    **dict.fromkeys(python.SUFFIXES, python_lowering.lower),
    **dict.fromkeys(templates.SUFFIXES, template_lowering.lower),
}


def is_compiled(path: str) -> bool:
    return path.lower().endswith(c.SUFFIXES)


def load(
    workspace: Workspace,
    shelf: Shelf,
    jobs: int | None,
    progress: Callable[[int, int], None],
    lowered_before: Mapping[str, Module] | None = None,
    lazily: bool = False,
) -> tuple[Program, list[Skipped]]:
    """The program, and the files that could not be made part of it. A lazy program adds to those as it goes."""
    language_of = languages_in(workspace.files)
    known = {
        path: module
        for path, module in (lowered_before or {}).items()
        if language_of.get(workspace.suffix_of(path), "") == module.language
        or (module.language in ("python", "template") and workspace.suffix_of(path) not in language_of)
    }
    paths = [path for path in workspace.files if not is_compiled(path)]
    compiled = [path for path in workspace.files if is_compiled(path)]
    waiting = [path for path in paths if not declares_routes(workspace, path)] if lazily else []
    modules = {path: known[path] for path in paths if path in known and not lazily}
    paths = sorted(set(paths) - {*waiting, *modules})
    failed: list[Skipped] = []
    # A lone file adds what it imports to the list as it goes.
    lower = partial(_lower, workspace, language_of)
    for done, lowered in enumerate(map(lower, paths) if workspace.lone else workers.in_order(lower, paths, jobs)):
        progress(done, len(paths) + len(compiled))
        if isinstance(lowered, Skipped):
            failed.append(lowered)
            continue
        modules[lowered.path] = lowered
        shelf.of(lowered.language)  # now, while the workers are busy
        if workspace.lone:
            is_registered = lowered.language in LANGUAGE_OF.values()
            needed = (front_end(lowered.language).files_needed_by if is_registered else files_needed_by)(lowered)
            paths += [other for other in dict.fromkeys(needed) if other not in paths and workspace.admits(other)]
    for lowered in _lower_together(workspace, compiled, lambda done: progress(len(paths) + done, len(workspace.files))):
        if isinstance(lowered, Skipped):
            failed.append(lowered)
        else:
            modules[lowered.path] = lowered
    modules = dict(sorted(modules.items()))
    everything = sorted({*modules, *waiting})
    sources = [path for path in everything if path.lower().endswith(python.SUFFIXES)]
    linker = PythonLinker(sources, workspace.root.name, lambda name: shelf.of("python").api(name).known)
    # Templates work on Python's values, and import nothing from the tree.
    linkers: dict[str, Linker] = {"python": linker, "template": PythonLinker((), "", lambda _: True)}
    linkers |= dict.fromkeys(("c", "cpp"), CLinker())
    pages = [path for path in everything if path.lower().endswith(templates.SUFFIXES)]
    languages = {path: language_of.get(workspace.suffix_of(path)) for path in everything}
    for language in filter(None, dict.fromkeys(languages.values())):
        own = [path for path in everything if languages[path] == language]
        linkers[language] = front_end(language).link(workspace, own, shelf.of(language))
        pages += (path for path in own if path.lower().endswith(front_end(language).templates))

    def later(path: str) -> Module | None:
        if isinstance(lowered := known.get(path) or lower(path), Module):
            return lowered
        failed.append(lowered)
        return None

    program = Program(modules, linkers, [], {path: partial(later, path) for path in waiting}, sorted({*pages}))
    program.routes.extend(declared_routes(program, linker, workspace))
    return program, failed


def _lower_together(workspace: Workspace, paths: list[str], progress: Callable[[int], None]) -> list[Module | Skipped]:
    """A file of C or C++ means nothing without its headers."""
    if not paths:
        return []
    from vulnagent.languages.c import frontend  # a scan with no C pays nothing for it

    return frontend.load(workspace, paths, progress)


def _lower(workspace: Workspace, language_of: Mapping[str, str], path: str) -> Module | Skipped:
    suffix = workspace.suffix_of(path)
    lower = front_end(language_of[suffix]).lower if suffix in language_of else _FRONT_ENDS[suffix]
    try:
        return attempt(lower, workspace.read(path))
    except Unreadable as error:
        return Skipped(path, error.reason, incomplete=True)
