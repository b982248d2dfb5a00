"""Takes comments and layout out of a sample, since both can give its label away."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vulnagent.languages.c import SUFFIXES
from vulnagent.screening.tokens import COMMENT, LITERAL
from vulnagent.workspace.patches import FilePatch, Hunk

_COMMENT = re.compile(f"({LITERAL})|{COMMENT}")
_STARTS_IN_COMMENT = re.compile(r"(?:(?!/\*)[\s\S])*?\*/")
_GAP = 4
"""Lines between two hunks."""


def bare_lines(code: str) -> list[str]:
    """Every line, with no comments or indentation, and one space for any run of them."""
    code = code.replace("\r\n", "\n").replace("\0", " ").replace("\ufeff", "").encode(errors="replace").decode()
    bare = _COMMENT.sub(lambda match: match[1] or " " + "\n" * match[0].count("\n"), code)
    return [" ".join(line.split()) for line in bare.split("\n")]


def function(code: str) -> tuple[str, list[int]]:
    """The text without its empty lines, and the number that each of the others had."""
    kept = {number: line for number, line in enumerate(bare_lines(code), 1) if line}
    return "".join(f"{line}\n" for line in kept.values()), list(kept)


def diff(patches: Sequence[FilePatch]) -> str:
    """Of the C and C++ files alone. Their paths and line numbers are dropped, like everything else that is not code."""
    lines = []
    sources = (patch for patch in patches if patch.path.lower().endswith(SUFFIXES) and patch.hunks)
    for number, patch in enumerate(sources):
        name = f"{number}.{patch.path.rpartition('.')[2].lower()}"
        lines += [
            f"--- {f'a/{name}' if patch.old else '/dev/null'}",
            f"+++ {f'b/{name}' if patch.new else '/dev/null'}",
        ]
        done_old = done_new = 0
        for hunk in filter(lambda hunk: hunk.lines, map(_bare_hunk, patch.hunks)):
            old, new, gap = len(hunk.side("-")), len(hunk.side("+")), _GAP * bool(hunk.old_start)
            places = f"-{done_old + gap + bool(old)},{old} +{done_new + gap + bool(new)},{new}"
            lines += [f"@@ {places} @@ {hunk.heading}".rstrip(), *hunk.lines]
            done_old, done_new = done_old + gap + old, done_new + gap + new
    return "".join(f"{line}\n" for line in lines)


def _bare_hunk(hunk: Hunk) -> Hunk:
    """A line that was indented keeps one space: in a hunk, nothing else shows that it lies inside a function."""
    old, new = _bare_side(hunk.side("-")), _bare_side(hunk.side("+"))
    lines = []
    for line in hunk.lines:
        before, after = next(old) if line[0] != "+" else "", next(new) if line[0] != "-" else ""
        if code := before if line[0] == "-" else after:
            lines.append(line[0] + " " * line[1:2].isspace() + code)
    return replace(hunk, lines=lines, heading=bare_lines(hunk.heading)[0])


def _bare_side(lines: list[str]) -> Iterator[str]:
    code = "\n".join(lines)
    return iter(bare_lines(f"/* {code}" if _STARTS_IN_COMMENT.match(code) else code))


def side(normalised_diff: str, mark: str) -> str:
    """The lines that it adds (`+`), removes (`-`) or leaves (a space)."""
    lines = normalised_diff.split("\n")
    return "\n".join(line[1:] for line in lines if line[:1] == mark and not line.startswith(("--- ", "+++ ")))
