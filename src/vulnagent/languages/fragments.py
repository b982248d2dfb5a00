"""Makes a file that can be parsed out of a patch's hunks. Each line keeps its number, and the rest are blank."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from itertools import pairwise, takewhile
from posixpath import splitext

from vulnagent.languages import c, python
from vulnagent.languages.suffixes import LANGUAGE_OF
from vulnagent.workspace.applying import Fragment

_Lines = dict[int, str]
_BRACKET = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\#\s.*|\s//.*|/\*.*?\*/)|([][(){}])""")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_CLAUSE = re.compile(r"^(?:el(?=if\b)|(?:else|except\b[^:]*|finally)\s*:)")
_STARTS_DEFINITION = re.compile(r"\S|\s*(?:@|(?:async +)?def |class )")
_DJANGO = re.compile(r"\brequest\.(?:GET|POST|FILES|META|COOKIES)\b")
_USUAL_IMPORTS = {
    **dict.fromkeys(("request", "redirect", "send_file", "render_template_string", "make_response", "abort"), "flask"),
    **dict.fromkeys(("HttpResponse", "HttpResponseRedirect", "FileResponse"), "django.http"),
    "secure_filename": "werkzeug.utils",
    "mark_safe": "django.utils.safestring",
    "Markup": "markupsafe",
    "escape": "markupsafe",
    "Path": "pathlib",
}
_NAMELESS = {
    "c": "void hunk(void)",
    "javascript": "function hunk(req, res)",
    "java": "void hunk()",
    "go": "func hunk()",
    "php": "function hunk()",
}
_USUAL_PACKAGES = frozenset({"flask", "requests", "httpx", "yaml", "jinja2", "jwt"})


def complete(path: str, fragment: Fragment) -> str:
    lines = dict(fragment.lines)
    is_python = path.lower().endswith(python.SUFFIXES)
    language = "c" if path.lower().endswith(c.SUFFIXES) else LANGUAGE_OF.get(splitext(path)[1].lower())
    if not fragment.is_whole and (is_python or language):
        for heading, part in _parts(fragment):
            lines |= _braced(language, heading, part, lines) if language else _python(heading, part, lines)
        if language == "php" and "<?" not in "".join(lines.values()).partition("?>")[0]:
            lines[0] = f"<?php {lines.get(0, '')}"
    text = "".join(f"{lines.get(number, '')}\n" for number in range(max(lines, default=-1) + 1))
    return text + _imports(text) if is_python and not fragment.is_whole else text


def _parts(fragment: Fragment) -> Iterator[tuple[str, _Lines]]:
    """Hunks under one heading are taken as one stretch of code."""
    starts, last = {min(fragment.lines, default=0): ""}, None
    for number, heading in sorted(fragment.headings.items()):
        if heading != last and not any(line.startswith(heading) for line in fragment.lines.values()):
            starts[number] = heading
        last = heading
    for start, end in pairwise([*sorted(starts), sys.maxsize]):
        if part := {number: line for number, line in sorted(fragment.lines.items()) if start <= number < end}:
            yield starts[start], part


def _python(heading: str, part: _Lines, taken: _Lines) -> _Lines:
    quoted = [number for number, line in part.items() if line.count('"""') % 2]
    if len(quoted) % 2:  # the part starts or ends inside a docstring
        starts_inside = part[quoted[0]].rstrip().endswith('"""') and not part.get(quoted[0] - 1, "").endswith(":")
        part |= {n: "" for n in part if (n <= quoted[0] if starts_inside else n >= quoted[-1])}
    stray, closers = _unbalanced(part)
    part |= {number: "" for number in part if stray and number <= stray[-1]}
    part[max(part)] += closers

    code = (number for number, line in part.items() if line.strip() and not line.lstrip().startswith("#"))
    leading = list(takewhile(lambda number: not _STARTS_DEFINITION.match(part[number]), code))
    is_class = heading.startswith("class ")
    headers = [_closed(heading).rstrip(":") + ":"] if re.match(r"(async +)?def |class ", heading) else []
    if leading and (is_class or not headers):
        request = "request" if any(map(_DJANGO.search, part.values())) else ""
        headers.append(f"    def hunk(self, {request}):" if is_class else f"def hunk({request}):")
    least = sys.maxsize
    for number in leading:  # the blocks that they lie in are out of sight
        text = part[number].lstrip()
        if (indent := len(part[number]) - len(text)) < least:
            least, text = indent, _CLAUSE.sub(lambda clause: "" if clause[0] == "el" else "if _:", text)
        part[number] = " " * (4 + 4 * is_class + indent - least) + text
    first = next((line for line in part.values() if line.strip()), "")
    return part | _above(part, headers if first[:1].isspace() else [], taken)


def _braced(language: str, heading: str, part: _Lines, taken: _Lines) -> _Lines:
    stray, closers = _unbalanced(part)
    first = next((line for line in part.values() if line.strip()), "")
    is_inside = bool(stray) or first[:1].isspace()
    header = _closed(heading.rstrip("{ ")) if "(" in heading else _NAMELESS[language]
    depth = len(stray) + (is_inside and not any(part[number].startswith("}") for number in stray))
    part[max(part)] += closers.replace(")}", ");}") + "}" * (depth - len(stray))
    return part | _above(part, [f"{header} {'{' * depth}"] if depth or first.startswith("{") else [], taken)


def _above(part: _Lines, headers: list[str], taken: _Lines) -> _Lines:
    numbers = range(min(part) - len(headers), min(part))
    if any(number < 0 or number in taken for number in numbers):
        return {min(part) - 1: headers[-1].lstrip()} if min(part) and min(part) - 1 not in taken else {}
    return dict(zip(numbers, headers, strict=True))


def _unbalanced(part: _Lines) -> tuple[list[int], str]:
    """The lines of the brackets that close nothing, and what would close those that are left open."""
    stray, closers = list[int](), list[str]()
    for number, line in part.items():
        for bracket in filter(None, _BRACKET.findall(line)):
            if bracket in _CLOSERS:
                closers.append(_CLOSERS[bracket])
            elif closers:
                closers.pop()
            else:
                stray.append(number)
    return stray, "".join(reversed(closers))


def _closed(heading: str) -> str:
    """Git cuts a heading at the end of its first line, or at 80 characters."""
    closers = _unbalanced({0: heading})[1]
    return heading.rstrip(", ") + closers if closers else heading


def _imports(text: str) -> str:
    """A name that the hunks use and never bind is taken for what it usually is."""
    lines = ["import django\n"] if _DJANGO.search(text) else []
    for name in sorted(set(re.findall(r"(?<![\w.])(\w+)[.(]", text))):
        is_module = name in sys.stdlib_module_names or name in _USUAL_PACKAGES
        if (is_module or name in _USUAL_IMPORTS) and not re.search(rf"(?m)\bimport .*\b{name}\b|def {name}\b", text):
            lines.append(f"import {name}\n" if is_module else f"from {_USUAL_IMPORTS[name]} import {name}\n")
    return "".join(lines)
