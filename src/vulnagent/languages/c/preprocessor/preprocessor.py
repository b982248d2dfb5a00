"""Expands each file of a tree on its own, under as few configurations as cover its code."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, lru_cache

from vulnagent.core.source import SourceFile
from vulnagent.languages.c.preprocessor.branches import Branches
from vulnagent.languages.c.preprocessor.compile_commands import Command, Commands
from vulnagent.languages.c.preprocessor.directives import Outline, outline_of
from vulnagent.languages.c.preprocessor.editing import Editor
from vulnagent.languages.c.preprocessor.expansion import Expansion
from vulnagent.languages.c.preprocessor.extensions import blank_extensions
from vulnagent.languages.c.preprocessor.includes import Include, Resolver, distance, includes_of
from vulnagent.languages.c.preprocessor.platform import predefined
from vulnagent.languages.c.preprocessor.rendering import Renderer
from vulnagent.languages.c.preprocessor.tokens import ENCODING
from vulnagent.languages.c.preprocessor.unknown_macros import close_unknown_calls, drop_names_among_literals
from vulnagent.languages.c.preprocessor.unknown_specifiers import drop_unknown_specifiers
from vulnagent.languages.c.preprocessor.walk import Tree, Walk

MAX_EXPANSIONS = 4
MAX_PROPOSALS = 6
MAX_INCLUDER_CHAIN = 8

_UNIT_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C")


class Preprocessor:
    def __init__(
        self,
        read: Callable[[str], SourceFile | None],
        paths: Collection[str],
        prelude: SourceFile,
        commands: Commands | None = None,
    ) -> None:
        self.warnings: dict[str, list[str]] = {}
        """The limits that each expanded file ran into."""
        self._read = read
        self._paths = paths
        self._prelude = prelude
        self._commands = commands or {}
        self._tree = Tree(lru_cache(maxsize=None)(self._outline), Resolver(paths))
        self._start = lru_cache(maxsize=64)(self._predefine)

    def expand(self, path: str, cplusplus: bool) -> list[Expansion]:
        """The natural configuration, then others that uncover more code. Empty if the file cannot be read."""
        source = self._prelude if path == self._prelude.path else self._read(path)
        if source is None:
            return []
        # Only what may be included is worth keeping.
        outline = (None if path.endswith(_UNIT_SUFFIXES) else self._tree.outline(path)) or outline_of(source)
        lines = source.data.decode(ENCODING)
        start = self._context(path, cplusplus)
        warnings = set(start.warnings)

        def render(walk: Walk, chunks: Iterator[int]) -> Expansion:
            expansion = Renderer(outline, lines, walk, chunks).render()
            warnings.update(walk.warnings)
            return _made_parsable(expansion)

        walk, branches = start.fork({}), Branches(outline)
        expansions = [render(walk, walk.chunks(outline) if path in self._commands else branches.observe(walk))]
        for _ in range(MAX_PROPOSALS):
            if len(expansions) == MAX_EXPANSIONS or (proposal := branches.propose()) is None:
                break
            assumptions, intended = proposal
            if branches.accept(list(start.fork(assumptions).chunks(outline)), intended):
                walk = start.fork(assumptions)
                expansions.append(render(walk, walk.chunks(outline)))
        if warnings:
            self.warnings[path] = [f"preprocessed in part: {warning}" for warning in sorted(warnings)]
        return expansions

    def resolve(self, importer: str, name: Include | str) -> str | None:
        """The file of the tree that an include means. A plain string is taken as a name in quotes."""
        include = Include(name) if isinstance(name, str) else name
        return self._tree.resolver.resolve(importer, include, self._commands.get(importer, Command()).search)

    def _outline(self, path: str) -> Outline | None:
        source = self._read(path)
        return outline_of(source) if source else None

    def _predefine(self, command: Command, cplusplus: bool) -> Walk:
        walk = Walk(self._tree, command.search, {})
        for outline in (
            *_built_in(self._prelude, cplusplus),
            outline_of(SourceFile("", command.directives.encode(errors="replace"))),
        ):
            walk.run(outline)
        for name in command.forced:
            if path := self._tree.resolver.resolve("", Include(name), command.search):
                walk.include(path)
        return walk

    def _context(self, path: str, cplusplus: bool) -> Walk:
        """What is in force at the top of a file. A header often relies on what its includer included before."""
        if path == self._prelude.path:
            walk = Walk(self._tree, Command().search, {})
            walk.run(_built_in(self._prelude, cplusplus)[0])
            return walk
        unit = path if path in self._commands else self._outermost_includer(path)
        start = self._start(self._commands.get(unit, Command()), cplusplus)
        if unit != path and path not in start.includes and (outline := self._outline(unit)):
            walk = start.fork({})
            if walk.run_until(outline, path):
                return walk
        # A header that `-include` has read already would be shut out by its own guard.
        return self._start(Command(), cplusplus) if path in start.includes else start

    def _outermost_includer(self, path: str) -> str:
        chain = [path]
        while len(chain) <= MAX_INCLUDER_CHAIN and not chain[-1].endswith(_UNIT_SUFFIXES):
            includers = [includer for includer in self._includers.get(chain[-1], ()) if includer not in chain]
            if not includers:
                break
            chain.append(min(includers, key=lambda includer: _remoteness(chain[-1], includer)))
        return chain[-1]

    @cached_property
    def _includers(self) -> dict[str, list[str]]:
        includers: dict[str, list[str]] = {}
        for path in self._paths:
            for include in includes_of(source) if (source := self._read(path)) else ():
                if header := self.resolve(path, include):
                    includers.setdefault(header, []).append(path)
        return includers


@lru_cache(maxsize=4)
def _built_in(prelude: SourceFile, cplusplus: bool) -> tuple[Outline, Outline]:
    return outline_of(SourceFile("", predefined(cplusplus).encode())), outline_of(prelude)


def _made_parsable(expansion: Expansion) -> Expansion:
    editor = Editor(expansion)
    blank_extensions(editor)
    drop_names_among_literals(editor)
    drop_unknown_specifiers(editor)
    close_unknown_calls(editor)
    return editor.finish()


def _remoteness(header: str, includer: str) -> tuple[bool, tuple[int, int], bool, str]:
    """The header's own source file comes first, and then the nearest."""
    namesake = posixpath.splitext(posixpath.basename(header))[0] == posixpath.splitext(posixpath.basename(includer))[0]
    return not namesake, distance(header, includer), not includer.endswith(_UNIT_SUFFIXES), includer
