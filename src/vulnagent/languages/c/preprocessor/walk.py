"""Obeys a file's directives in order, and those of what it includes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from vulnagent.languages.c.preprocessor.conditions import FALSE, Node, holds, parse_condition
from vulnagent.languages.c.preprocessor.directives import ALTERNATIVES, INCLUDES, OPENERS, Directive, Outline
from vulnagent.languages.c.preprocessor.expander import Expander, Lookup
from vulnagent.languages.c.preprocessor.includes import Resolver, SearchPath, parse_include
from vulnagent.languages.c.preprocessor.macros import Macro, MacroTable
from vulnagent.languages.c.preprocessor.tokens import ENCODING, LimitError, Token, spell, tokenize

MAX_INCLUDE_DEPTH = 64
MAX_STEPS = 1_000_000
MAX_DIRECTIVE_STEPS = 4_000
MAX_EFFECTS = 24
"""For each header."""

# A file's own state is kept among the macros, under a name that no macro can have. A cached effect then
# depends on cycles and on `#pragma once` just as it depends on a guard.
_BEING_READ = Macro("being read")
_READ_ONCE = Macro("read once")


@dataclass(slots=True)
class Effect:
    """What including a header does, wherever the macros that it tests are the same."""

    reads: MacroTable = field(default_factory=dict)
    writes: MacroTable = field(default_factory=dict)
    includes: dict[str, None] = field(default_factory=dict)
    steps: int = 0


@dataclass(slots=True)
class Tree:
    """What all walks share."""

    outline: Callable[[str], Outline | None]
    resolver: Resolver
    effects: dict[tuple[str, SearchPath], list[Effect]] = field(default_factory=dict)


class _ArrivedError(Exception):
    """Unwinds a walk that has come to the header it was looking for."""


class Walk:
    def __init__(self, tree: Tree, search: SearchPath, macros: MacroTable) -> None:
        self.macros = macros
        self.includes: dict[str, None] = {}
        self.warnings: set[str] = set()
        self._tree = tree
        self._search = search
        self._recording: list[Effect] = []
        self._steps = 0
        self._goal: str | None = None

    def fork(self, assumptions: MacroTable) -> Walk:
        walk = Walk(self._tree, self._search, self.macros | assumptions)
        walk.includes = dict(self.includes)
        return walk

    def chunks(self, outline: Outline) -> Iterator[int]:
        """Yields the index of each live chunk of code, while `macros` is as that chunk sees it."""
        directives, state = outline.directives, f"#{outline.path}"
        self._write(state, _BEING_READ)
        index, once = 0, False
        while True:
            yield index
            if index == len(directives):
                break
            directive = directives[index]
            kind = directive.kind
            self._steps += 1
            if kind == "define":
                if macro := directive.macro:
                    self._write(macro.name, macro)
            elif kind in OPENERS:
                while directives[index].kind != "endif" and not self._holds(directives[index], outline.path):
                    index = directives[index].following
            elif kind in ALTERNATIVES:
                while directives[index].kind != "endif":
                    index = directives[index].following
            elif kind == "undef":
                self._write(directive.name, None)
            elif kind in INCLUDES:
                if path := self._included(directive, outline.path):
                    self.include(path)
            elif kind == "pragma" and directive.name == "once":
                once = True
            index += 1
        self._write(state, _READ_ONCE if once else None)

    def run(self, outline: Outline) -> None:
        for _ in self.chunks(outline):
            pass

    def run_until(self, outline: Outline, header: str) -> bool:
        """Stops where the header is first included, or would be in another branch. Says whether it is."""
        named = (i for i, d in enumerate(outline.directives) if d.kind in INCLUDES and self._names(d, outline, header))
        last = next(named, len(outline.directives) + 1)
        self._goal = header
        try:
            return any(index >= last for index in self.chunks(outline))
        except _ArrivedError:
            self._recording.clear()
            return True
        finally:
            self._goal = None

    def include(self, path: str) -> None:
        if path == self._goal:
            raise _ArrivedError
        self._list({path: None})
        if self._read(f"#{path}"):
            return
        if len(self._recording) >= MAX_INCLUDE_DEPTH:
            self.warnings.add("includes are nested too deeply")
        elif self._steps > MAX_STEPS:
            self.warnings.add("its includes hold too many directives")
        elif effect := self._replay(path) or self._record(path):
            self._list(effect.includes)
            if self._recording:
                outer = self._recording[-1]
                outer.reads |= {name: effect.reads[name] for name in effect.reads.keys() - outer.writes.keys()}
                outer.writes |= effect.writes

    def condition(self, directive: Directive, lookup: Lookup) -> Node:
        try:
            tokens = directive.condition if directive.asks_only_defined else self._expand(directive.condition, lookup)
            self._steps += len(tokens)
            return parse_condition(tuple([token.text for token in tokens]))
        except LimitError as error:
            self.warnings.add(str(error))
            return FALSE

    def value(self, name: str, importer: str) -> int | None:
        """Of a name that expansion has left in a condition, or of a header under `__has_include`."""
        if self._read(name):
            return int(name[0] in '<"')
        include = parse_include(name)
        if include and (include.standard or self._tree.resolver.resolve(importer, include, self._search)):
            return 1
        return None

    def _holds(self, directive: Directive, importer: str) -> bool:
        if directive.kind in ("ifdef", "ifndef") and not directive.name.startswith("__has_include"):
            return (self._read(directive.name) is None) == (directive.kind == "ifndef")
        return holds(self.condition(directive, self._read), lambda name: self.value(name, importer))

    def _expand(self, tokens: list[Token], lookup: Lookup) -> list[Token]:
        if len(tokens) > MAX_DIRECTIVE_STEPS:
            raise LimitError("a directive is too long")
        allowed = MAX_DIRECTIVE_STEPS if self._steps <= MAX_STEPS else 0
        expander = Expander(lookup, allowed, in_directive=True)
        try:
            return expander.expand(tokens)
        finally:
            self._steps += len(tokens) + allowed - expander.steps

    def _included(self, directive: Directive, importer: str) -> str | None:
        text = directive.text
        if not text.startswith(('"', "<")):
            try:
                text = spell(self._expand(tokenize(text), self._read))
            except LimitError as error:
                self.warnings.add(str(error))
        include = parse_include(text if text.isascii() else text.encode(ENCODING).decode(errors="replace"))
        return include and self._tree.resolver.resolve(importer, include, self._search)

    def _names(self, directive: Directive, outline: Outline, header: str) -> bool:
        return directive.text.startswith(('"', "<")) and self._included(directive, outline.path) == header

    def _replay(self, path: str) -> Effect | None:
        effects = self._tree.effects.get((path, self._search), [])
        for position, effect in enumerate(effects):
            same = list(map(self.macros.get, effect.reads)) == list(effect.reads.values())
            if same and self._goal not in effect.includes:
                effects.insert(0, effects.pop(position))
                self.macros |= effect.writes
                self._steps += effect.steps
                return effect
        return None

    def _record(self, path: str) -> Effect | None:
        outline = self._tree.outline(path)
        if outline is None:
            return None
        effect, before = Effect(), self._steps
        self._recording.append(effect)
        self.run(outline)
        self._recording.pop()
        effect.steps = self._steps - before
        if not self.warnings:  # what a limit cut short is not the header's whole effect
            effects = self._tree.effects.setdefault((path, self._search), [])
            effects[:] = [effect, *effects[: MAX_EFFECTS - 1]]
        return effect

    def _list(self, paths: dict[str, None]) -> None:
        self.includes |= paths
        if self._recording:
            self._recording[-1].includes |= paths

    def _read(self, name: str) -> Macro | None:
        macro = self.macros.get(name)
        if self._recording and name not in self._recording[-1].writes:
            self._recording[-1].reads[name] = macro
        return macro

    def _write(self, name: str, macro: Macro | None) -> None:
        self.macros[name] = macro
        if self._recording:
            self._recording[-1].writes[name] = macro
