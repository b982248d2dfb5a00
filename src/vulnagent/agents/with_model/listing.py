"""The code as a model sees it: numbered lines, without comments or secrets."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.languages import prose
from vulnagent.llm import estimate_tokens

Line = tuple[Module, int]

_LONGEST_LINE = 1000
_PADDING = re.compile(r"[ \t]{60,}")
_HOLDERS = (Kind.MODULE, Kind.CLASS)


class Listing:
    """One file."""

    def __init__(self, module: Module, analysis: Analysis, mask: Callable[[str], str], comments: bool) -> None:
        self.module = module
        self._analysis = analysis
        self._code = prose.without_comments(module)
        text = mask((module.source.data if comments else self._code).decode(errors="replace"))
        self.texts = ["", *(_PADDING.sub(" ", line.rstrip()) for line in text.split("\n"))]
        """By line number."""

    def shown(self, number: int) -> str:
        text = self.texts[number]
        return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]} [the rest of the line is left out]"

    def lines_of(self, function: Function) -> list[Line]:
        """Those of the region that it is part of."""
        return [(self.module, number) for number in self._regions.get(self.region_of(function), ())]

    def region_of(self, function: Function) -> Function:
        """A lambda, or an inner function that serves no route, is read as a part of what encloses it."""
        while (outer := function.parent) and not self._analysis.handled_by(function):
            if outer.kind in _HOLDERS and not function.name.startswith("<"):
                break
            function = outer
        return function

    def parts_of(self, region: Function) -> list[Function]:
        """The region, and the functions that are read as part of it."""
        return self._parts[region]

    def site(self, number: int) -> Site | None:
        """The line's code, or None if it has none."""
        start = self._starts[number - 1]
        line = self._code[start : self._starts[number] - 1]
        span = start + len(line) - len(line.lstrip()), start + len(line.rstrip())
        return Site(self._owners[number], span) if line.strip() else None

    @cached_property
    def _parts(self) -> dict[Function, list[Function]]:
        parts = defaultdict(list)
        for function in self.module.functions:
            parts[self.region_of(function)].append(function)
        return parts

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(b"\n", self._code)), len(self._code) + 1]

    @cached_property
    def _owners(self) -> list[Function]:
        """The innermost named definition on each line, decorators included."""
        owners, line_of = [self.module.body] * len(self.texts), self.module.source.line_of
        starts = dict(self._decorated())
        for function in sorted(self.module.functions[1:], key=lambda f: f.span[0] - f.span[1]):
            if not function.name.startswith("<"):
                first, last = line_of(starts.get(function, function.span[0])), line_of(max(function.span[1] - 1, 0))
                while self.texts[first - 1].lstrip().startswith("@"):  # one that lowering has absorbed
                    first -= 1
                owners[first : last + 1] = [function] * (last + 1 - first)
        return owners

    @cached_property
    def _regions(self) -> dict[Function, list[int]]:
        live = prose.live_lines(self.module) if self.module.body.kind is Kind.TEMPLATE else None
        regions = defaultdict(list)
        for number, text in enumerate(self.texts):
            if text.strip() and (live is None or number in live):
                regions[self.region_of(self._owners[number])].append(number)
        return regions

    def _decorated(self) -> Iterator[tuple[Function, int]]:
        """Where each decorated definition begins."""
        holders = {function.parent for function in self.module.functions if function.parent}
        for holder in () if self.module.typed else holders:
            for root in (root for block in holder.blocks for root in block.body):
                node, start = root.value if isinstance(root, ir.Assign) else root, len(self._code)
                while isinstance(node, ir.Call) and node.decorates:
                    start = min(start, node.callee.span[0])
                    node = node.arguments[0].value
                if isinstance(node, ir.Define):
                    yield node.definition, min(start, node.definition.span[0])


class Listings:
    def __init__(self, analysis: Analysis, mask: Callable[[str], str], comments: bool) -> None:
        self._analysis, self._mask, self._comments = analysis, mask, comments
        self._files: dict[Module, Listing] = {}

    def __getitem__(self, module: Module) -> Listing:
        if module not in self._files:
            self._files[module] = Listing(module, self._analysis, self._mask, self._comments)
        return self._files[module]

    def lines_of(self, function: Function) -> list[Line]:
        return self[function.module].lines_of(function)

    def region_of(self, function: Function) -> Function:
        return self[function.module].region_of(function)

    def parts_of(self, region: Function) -> list[Function]:
        return self[region.module].parts_of(region)

    def text(self, line: Line) -> str:
        return self[line[0]].shown(line[1])

    def tokens(self, lines: Iterable[Line]) -> int:
        return estimate_tokens(self.render(lines))

    def render(self, lines: Iterable[Line]) -> str:
        """File by file. No line of the result begins with the repository's own text."""
        by_file: dict[Module, set[int]] = defaultdict(set)
        for module, number in lines:
            by_file[module].add(number)
        rendered = []
        for module, numbers in by_file.items():
            listing, last = self[module], min(numbers)
            rendered.append(f"File {' '.join(module.path.splitlines())}")
            for number in sorted(numbers):
                if any(map(str.strip, listing.texts[last + 1 : number])):
                    rendered.append("...")
                rendered.append(f"{number}| {listing.shown(number)}")
                last = number
        return "\n".join(rendered)

    def split(self, lines: list[Line], most_tokens: int, overlap: int = 0) -> Iterator[list[Line]]:
        part: list[Line] = []
        size = 0
        for line in lines:
            cost = estimate_tokens(f"{line[1]}| {self.text(line)}")
            if size + cost > most_tokens and len(part) > overlap:
                yield part
                part, size = part[len(part) - overlap :], 0
            part.append(line)
            size += cost
        yield part


def line_of(site: Site) -> Line:
    return site.function.module, site.function.module.source.line_of(site.span[0])
