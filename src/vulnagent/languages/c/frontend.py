"""Turns the C and C++ files of a workspace into modules."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from operator import attrgetter

from vulnagent.analysis.ir import Block, Function, Kind, Module, Return
from vulnagent.core.report import Skipped
from vulnagent.core.source import SourceFile
from vulnagent.languages.c import CPP_SUFFIXES
from vulnagent.languages.c.comments import read_suppressions
from vulnagent.languages.c.database import compile_commands
from vulnagent.languages.c.indexing import Indexer
from vulnagent.languages.c.parsing import Prepared, prepare
from vulnagent.languages.c.preprocessor import Expansion, Piece, Preprocessor, includes_of
from vulnagent.languages.c.recovery import Piece as Declaration
from vulnagent.languages.c.recovery import declarations
from vulnagent.languages.c.scopes import Unit
from vulnagent.languages.c.sources import Sources
from vulnagent.languages.c.statements import Statements
from vulnagent.languages.c.tree import Tree, tolerating
from vulnagent.languages.cpp.indexing import CppIndexer
from vulnagent.languages.cpp.lowering import Lowering
from vulnagent.languages.refusal import attempt
from vulnagent.workspace.discovery import Workspace

_CPLUSPLUS = re.compile(
    rb"(?m)^[ \t]*(?:class\s+\w[\w \t]*(?:[{:]|\n\s*[{:])|namespace(?:\s+[\w:]+)?\s*\{|template\s*<|using\s+namespace\b"
    rb"|(?:public|private|protected)\s*:|#\s*include\s*<[a-z_]+>)"
)
_PHASES = (attrgetter("nested_types"), attrgetter("attachments"), attrgetter("definitions"))
_ALSO_C = re.compile(rb"\b__cplusplus\b")


def load(workspace: Workspace, paths: list[str], progress: Callable[[int], None]) -> list[Module | Skipped]:
    sources = Sources(workspace, paths)
    commands, warnings = compile_commands(workspace)
    if workspace.lone:
        sources.add_included(commands)
    prelude, expanded = _prelude()
    preprocessor = Preprocessor(sources.read, sources.paths, prelude, commands)
    cplusplus = _cplusplus_files(sources, preprocessor)
    reader = _Reader()
    reader.add(_module(prelude, False, is_model=True), expanded)
    for model in _models() if cplusplus else ():
        whole = Expansion(model.data, [Piece(0, (0, len(model.data)), copied=True)])
        reader.add(_module(model, True, is_model=True), [whole])

    def read(source: SourceFile) -> Module:
        path = source.path
        module = _module(source, path in cplusplus)
        reader.add(module, preprocessor.expand(path, path in cplusplus))
        module.warnings += [f"{path}: {warning}" for warning in preprocessor.warnings.get(path, ())]
        read_suppressions(module)
        return module

    results: list[Module | Skipped] = []
    for done, path in enumerate(sources.paths):
        progress(done)
        if (source := sources.read(path)) is None:
            results.append(Skipped(path, sources.failures[path], incomplete=True))
            continue
        results.append(attempt(read, source))
    reader.finish()
    if first := next((result for result in results if isinstance(result, Module)), None):
        first.warnings += warnings
    return results


@cache
def _prelude() -> tuple[SourceFile, list[Expansion]]:
    prelude = SourceFile("<prelude>", files(__package__).joinpath("prelude.h").read_bytes())
    return prelude, Preprocessor(lambda _: None, (), prelude).expand(prelude.path, False)[:1]


def _parsed(text: bytes, cplusplus: bool) -> tuple[Prepared, list[Declaration], int | None]:
    prepared = prepare(text)
    return prepared, *declarations(prepared.text, cplusplus)


_parsed_once = cache(_parsed)
"""For our own descriptions of libraries, which every scan of a process reads."""


@cache
def _models() -> list[SourceFile]:
    """The C++ library. They use no macros."""
    folder = files("vulnagent.knowledge").joinpath("libraries", "cpp")
    found = sorted((each for each in folder.iterdir() if each.name.endswith(".hpp")), key=lambda each: each.name)
    return [SourceFile(f"<{each.name}>", each.read_bytes()) for each in found]


def _module(source: SourceFile, cplusplus: bool, is_model: bool = False) -> Module:
    module = Module(source, "cpp" if cplusplus else "c", typed=True, is_model=is_model)
    module.functions.append(Function("<module>", Kind.MODULE, (0, len(source.data)), module))
    module.body.graph = [Block(Return((0, 0)))]
    return module


def _cplusplus_files(sources: Sources, preprocessor: Preprocessor) -> set[str]:
    """A `.h` file is C++ if it looks so, or if C++ includes it."""

    def looks_so(path: str) -> bool:
        source = sources.read(path) if path.lower().endswith(".h") else None
        return bool(source and _CPLUSPLUS.search(source.data) and not _ALSO_C.search(source.data))

    pending = [
        path for path in sources.paths if path.lower().endswith(CPP_SUFFIXES) or path[-2:] == ".C" or looks_so(path)
    ]
    found = set(pending)
    while pending:
        source = sources.read(path := pending.pop())
        for include in includes_of(source) if source else ():
            header = preprocessor.resolve(path, include)
            if header and header not in found and header.lower().endswith(".h"):
                found.add(header)
                pending.append(header)
    return found


class _Reader:
    """Indexes every file, and only then reads what they define."""

    def __init__(self) -> None:
        self._tree = Tree()
        self._indexed: list[tuple[Module, Indexer]] = []

    def add(self, module: Module, expansions: Iterable[Expansion]) -> None:
        indexer, lowering = (CppIndexer(), Lowering) if module.language == "cpp" else (Indexer(), Statements)
        units = self._tree.units[module.path] = []
        for expansion in expansions:
            includes = {path: place for place, path in enumerate(expansion.includes)}
            parse = _parsed_once if module.is_model else _parsed
            prepared, pieces, error = parse(expansion.text, module.language == "cpp")
            unit = Unit(self._tree, module, expansion, prepared, lowering, includes)
            # Another configuration is a guess, and may be one that could never compile.
            if error is not None and not units:
                line = module.source.line_of(expansion.origin(error, error + 1)[0])
                module.warnings.append(f"{module.path}:{line}: syntax error; the rest of the file was analysed")
            units.append(unit)
            indexer.add(unit, pieces)
            module.dependencies.update(includes)
            module.expansions |= expansion.macro_uses
        self._indexed.append((module, indexer))

    def finish(self) -> None:
        own = [(module, indexer) for module, indexer in self._indexed if not module.is_model]
        for phase in _PHASES:
            for module, indexer in own:
                for work in phase(indexer):
                    with tolerating(module, 0, "a definition"):
                        work()
        self._tree.settle()
        for module, _ in self._indexed:
            self._link(module)

    def _link(self, module: Module) -> None:
        for name in set[str]().union(*(function.mentions for function in module.functions)):
            units = self._tree.units[module.path] if self._tree.is_defined(name) else []
            if units and (entry := self._tree.definition(units[0], name)):
                module.dependencies.add(entry.unit.path)
        module.dependencies.discard(module.path)
