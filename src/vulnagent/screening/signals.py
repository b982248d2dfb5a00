"""What the names in a region hint at, going by the library files."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from vulnagent.analysis import ir, names
from vulnagent.knowledge.api import Api, Knowledge
from vulnagent.knowledge.schema import Row

SOURCE, ROUTE, STATE = "source", "route", "shared state"

_LOGIC = {"probes": "check-then-use", "verifies": "swallowed-check", "spawns": STATE}


_LIKE_A_CREDENTIAL = [  # apart, since a pattern that starts with fixed text is found many times faster
    re.compile(pattern)
    for pattern in (
        *(rb"://[^/:@\s]*:[^/@\s]{3,}@", rb"AKIA", rb"gh[pousr]_", rb"xox[abp]-", rb"sk_live_", rb"PRIVATE KEY"),
        *(rb"assword=(?<=[Pp]assword=)\w", rb"PWD=", rb"INSERT ", rb"insert into"),
    )
]


class Hint(NamedTuple):
    signal: str
    starts: bool
    """It can be a flaw, or begin one, with no input from elsewhere. A sink cannot: flows are followed to it."""
    package: str
    """What the file must import, where the word alone is too common to mean much."""
    keyword: frozenset[str]
    """One of these must be mentioned too."""
    text: re.Pattern[str] | None = None
    """Some short text in the region must match this."""

    def fits(self, words: frozenset[str]) -> bool:
        has_keyword = not self.keyword or not self.keyword.isdisjoint(words)
        return has_keyword and (self.text is None or any(map(self.text.search, words)))


class Signals(NamedTuple):
    all: frozenset[str]
    relevant: bool
    """Whether analysis must start here, as well as wherever it is called."""


class Scanner:
    def __init__(self, knowledge: Knowledge, inputs: frozenset[str], by_word: bool) -> None:
        """`by_word` is for code that can use a source, or a type of request, without importing its name."""
        self._by_word = by_word
        self._knowledge = knowledge
        self._inputs = inputs
        self._hints: dict[str, set[Hint]] = defaultdict(set)
        for name, rows in (*knowledge.calls.items(), *knowledge.reads.items()):
            owner, _, last = name.rpartition(".")
            for word in knowledge.spellings(owner if last.startswith("[") else name):
                is_member = name.count(".") > 1 and "_" not in word and len(word) < 9
                is_loose = name.startswith(("builtins.", "web.", "dbapi.", "io.")) or not (is_member or word.islower())
                package = "" if is_loose or ("_" in word and name.count(".") > 1) else name.partition(".")[0]
                self._hints[word.rstrip("=")].update(hint for row in rows for hint in _hints(row, package))
                if by_word and name.count(".") < 3 and any(r.source in inputs for r in rows):
                    # `search` is a common word, unless `location` is named too.
                    holder = owner.partition(".")[2] if name.startswith("builtins.") else ""
                    self._hints[word].add(Hint(SOURCE, True, _package(name), frozenset(filter(None, [holder]))))
                elif by_word and "local" in inputs and any(r.source == "local" for r in rows):
                    named = frozenset(knowledge.spellings(owner) if is_member else ())
                    self._hints[word].add(Hint(SOURCE, True, _package(name), named))
                for row in (row for row in rows if by_word and row.returns in knowledge.carriers):
                    if events := frozenset(str(each) for test in row.when.values() for each in test.equals):
                        self._hints[word].add(Hint(SOURCE, True, _package(name), events))
        for name in knowledge.carriers if by_word else ():
            for word in knowledge.spellings(name) if not (name.startswith("builtins.") and name.islower()) else ():
                self._hints[word].add(Hint(SOURCE, True, _package(name), frozenset()))
        using = (name for name, rows in knowledge.calls.items() if any("uses" in row.roles for row in rows))
        self._fail_when_closed = {name.rpartition(".")[2] for name in using}
        for name in knowledge.applications:
            for word in knowledge.spellings(name):
                self._hints[word].add(Hint(ROUTE, True, name.partition(".")[0], frozenset()))
        for setting in knowledge.settings:
            for name in setting.names:
                self._hints[name].add(Hint(setting.misuse, True, "", frozenset()))

    def scan(self, module: ir.Module) -> Iterator[tuple[ir.Function, Signals]]:
        packages = {"", *self._knowledge.packages(module.dependencies)}
        imported = self._imported(module)
        enclosing = {function.parent for function in module.functions}
        credentials = _like_credentials(module.source.data)
        for function in module.functions:
            words = function.mentions | function.stores
            words |= {imported[word].name.rpartition(".")[2] for word in words & imported.keys()}
            if function.kind in (ir.Kind.MODULE, ir.Kind.CLASS):
                words |= function.variables
            hints = []
            for word in words & self._hints.keys():
                # `get` and `path` are common words. They register a route only above a definition, or if imported.
                may_route = function in enclosing or word in imported or not word.islower() or "_" in word
                for hint in self._hints[word]:
                    may_be_passed_in = hint.signal == ROUTE and function in enclosing and not self._by_word
                    in_use = hint.package in packages or may_be_passed_in
                    if in_use and (may_route or self._by_word or hint.signal != ROUTE) and hint.fits(words):
                        hints.append(hint)
            starters = {hint.signal for hint in hints if hint.starts} | self._own_signals(function, words, imported)
            if bisect_left(credentials, function.span[0]) < bisect_left(credentials, function.span[1]):
                starters.add("hardcoded-credential")
            if "swallowed-check" in starters and all(block.handler is None for block in function.blocks):
                starters.discard("swallowed-check")
            yield function, Signals(frozenset(starters | {hint.signal for hint in hints}), bool(starters))

    def _imported(self, module: ir.Module) -> dict[str, Api]:
        """By the name that the code uses. An import inside a function is known only by its last word."""
        api = self._knowledge.api
        absolute = (name for name in sorted(module.dependencies) if name[:1].isidentifier())
        aliased = {alias: api(name) for alias, value in module.imports.items() if (name := _dotted(value))}
        return {name.rpartition(".")[2]: api(name) for name in absolute} | aliased

    def _own_signals(self, function: ir.Function, words: frozenset[str], imported: dict[str, Api]) -> set[str]:
        """Those that no single row gives."""
        reads_input = any(self._gives_input(imported[word], words) for word in function.mentions & imported.keys())
        holds = {
            SOURCE: reads_input or ("local" in self._inputs and words & {"input", "open"}),
            "hardcoded-credential": any(map(names.secret_kind, words | function.variables)),
            "use-after-close": (words & {"close", "Close"} or {"with", "open"} <= words)
            and words & self._fail_when_closed,
            STATE: function.rebinds,
        }
        return {signal for signal, found in holds.items() if found}

    def _gives_input(self, api: Api, words: frozenset[str]) -> bool:
        if not api.known:
            return False
        near = [api, *api.known_members(words)] if api.has_members else [api]
        rows = (row for each in near for row in (*each.reads, *each.calls))
        return any(row.source in self._inputs for row in rows) or any(each.carries_input for each in near[1:])


def _package(name: str) -> str:
    return "" if name.startswith(("builtins.", "*")) else name.partition(".")[0]


def _like_credentials(data: bytes) -> list[int]:
    return sorted(match.start() for pattern in _LIKE_A_CREDENTIAL for match in pattern.finditer(data))


def _dotted(imported: ir.Expr) -> str:
    if isinstance(imported, ir.Attribute):
        return (module := _dotted(imported.base)) and f"{module}.{imported.name}"
    return imported.module if isinstance(imported, ir.Import) and imported.module[:1] != "." else ""


def _hints(row: Row, package: str) -> Iterator[Hint]:
    nothing: frozenset[str] = frozenset()
    for name, operands in row.sink.items():
        is_credential = name == "hardcoded-credential"
        yield Hint(name, is_credential, package, _keywords(operands) if is_credential else nothing)
    for role in _LOGIC.keys() & row.roles:
        yield Hint(_LOGIC[role], True, package, nothing)
    if row.misuse:
        keywords = _keywords(tuple(row.when))
        text = next((test.matches for test in row.when.values() if test.matches), None)
        yield Hint(row.misuse, True, "" if keywords else package, keywords, text if package == "" else None)
    if row.route or any(name[0] == "@" for name in row.set):
        yield Hint(ROUTE, True, package, nothing)
    if row.render:
        yield Hint("xss", False, package, nothing)


def _keywords(operands: tuple[str, ...]) -> frozenset[str]:
    """The keywords that a row needs, unless a position would do as well."""
    options = [option for operand in operands for option in operand.partition("[")[0].split("|")]
    return frozenset(options if all(option.isidentifier() and option != "self" for option in options) else ())
