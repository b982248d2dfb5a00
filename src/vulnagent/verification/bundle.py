"""Makes one file of a test and of the parts of the kit that it uses."""

from __future__ import annotations

import ast
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_DIVIDER = "# What follows is the observer. It needs no package but the project's own."


class _Definition(NamedTuple):
    text: str
    uses: frozenset[str]
    is_import: bool = False


@cache
def kit() -> dict[str, str]:
    """Each module's text, by its file's name."""
    modules = sorted(files("vulnagent.verification.kit").iterdir(), key=lambda file: file.name)
    return {file.name: file.read_text(encoding="utf-8") for file in modules if file.name.endswith(".py")}


def bundle(heading: str, test: str, ending: str) -> str:
    definitions = _definitions()
    wanted: set[str] = set()
    pending = list(_names(ast.parse(test + ending)))
    while pending:
        if (name := pending.pop()) in definitions and name not in wanted:
            wanted.add(name)
            pending += definitions[name].uses
    used = [definition for name, definition in definitions.items() if name in wanted]
    imports = sorted({each.text for each in used if each.is_import}, key=lambda line: (line.startswith("from"), line))
    observer = dict.fromkeys(each.text for each in used if not each.is_import)
    start = "\n\n".join((heading, "from __future__ import annotations", "\n".join(imports)))
    return "\n\n\n".join((start, test.strip(), _DIVIDER, *observer, ending.strip())) + "\n"


@cache
def _definitions() -> dict[str, _Definition]:
    """Each stands after all that its module imports."""
    found: dict[str, _Definition] = {}
    read: set[str] = set()

    def add(module: str) -> None:
        read.add(module)
        lines = kit()[module].splitlines()
        for node in ast.parse(kit()[module]).body:
            if isinstance(node, ast.ImportFrom) and node.level:
                if node.module and f"{node.module}.py" not in read:
                    add(f"{node.module}.py")
            elif isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    name, line = (alias.asname or alias.name).partition(".")[0], f"import {ast.unparse(alias)}"
                    line = f"from {node.module} {line}" if isinstance(node, ast.ImportFrom) else line
                    same = {line, *(found[name].text.splitlines() if name in found else ())}
                    found[name] = _Definition("\n".join(sorted(same)), frozenset(), is_import=True)
            else:
                text = "\n".join(lines[node.lineno - 1 : node.end_lineno])
                found.update(dict.fromkeys(defined_by(node), _Definition(text, _names(node))))

    for module in _PRINTED:
        if module not in read:
            add(module)
    return found


_PRINTED = ("running.py", "addresses.py", "injections.py", "pages.py", "servers.py", "calls.py", "sanitisers.py")


def defined_by(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    targets = node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AnnAssign) else []
    return [name for target in targets for name in sorted(_names(target))]


def _names(node: ast.AST) -> frozenset[str]:
    return frozenset(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
