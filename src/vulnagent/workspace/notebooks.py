"""Lays a Jupyter notebook's code out as a script, with each line where the file has it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

SUFFIX = ".ipynb"
_SOURCE_KEY = re.compile(r'(?<!\\)"(?:source|input)"\s*:\s*')
_CELL_MAGIC = re.compile(r"\s*%%(?!time|capture|prun|debug|writefile +\S+\.py\b)")
"""The cell is in another language."""
_TIMED = re.compile(r"(\s*)%(?:time|timeit|prun) +(?!-)")
_ESCAPE = re.compile(r"(\s*)(?:([\w, ]+=) *)?(?:!(?!=)|%%?[A-Za-z]|\?\??[\w.]+\s*$|[\w.]+\?\??\s*$)")
"""A line for the shell or for IPython itself."""


class OtherLanguage(Exception):
    """The notebook's kernel is not Python's."""


def script(text: str) -> str:
    """Raises `ValueError` if it is no notebook. Without line breaks in the file, the lines follow each other."""
    try:
        notebook = json.loads(text)
        metadata = notebook.get("metadata", {})
        language = metadata.get("kernelspec", {}).get("language") or metadata.get("language_info", {}).get("name")
        if language and not language.lower().startswith("python"):
            raise OtherLanguage(language)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        lines: list[str] = []
        for start, cell in _placed(cells, text):
            lines += [""] * (start - len(lines)) + _as_python(cell)
    except (AttributeError, LookupError, TypeError, RecursionError) as error:
        raise ValueError("it has no list of cells") from error
    return "\n".join(lines) + "\n"


def _placed(cells: list[dict[str, Any]], text: str) -> Iterator[tuple[int, str]]:
    """Each code cell, after the number of lines above it. JSON's readers keep no places, so it is looked for."""
    keys, decoder = _SOURCE_KEY.finditer(text), json.JSONDecoder()
    line = offset = 0
    for cell in cells:
        if (source := cell.get("source", cell.get("input"))) is None:
            continue
        start = next((key.end() for key in keys if decoder.raw_decode(text, key.end())[0] == source), offset)
        if source and isinstance(source, list):
            start = text.index('"', start)
        line, offset = line + text.count("\n", offset, start), start
        if cell.get("cell_type") == "code":
            yield line, "".join(source).replace("\r\n", "\n").removesuffix("\n")


def _as_python(cell: str) -> list[str]:
    if _CELL_MAGIC.match(cell):
        return []
    lines, is_continued = [], False
    for line in cell.split("\n"):
        escape = _ESCAPE.match(line := _TIMED.sub(r"\1", line, count=1) if "%" in line else line)
        lines.append("" if is_continued else f"{escape[1]}{escape[2] or ''}..." if escape else line)
        is_continued = bool(escape or is_continued) and line.endswith("\\")
    return lines
