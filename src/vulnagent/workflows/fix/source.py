"""One Python file, and edits to it that leave the rest as it was written."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator, Sequence
from itertools import accumulate

from vulnagent.analysis.ir import Module
from vulnagent.core.source import Span
from vulnagent.workflows.fix.patch import Proposal

Edit = tuple[Span, str]
_Placed = ast.expr | ast.stmt | ast.keyword


def parsed(text: str) -> ast.Module | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError):
            return None


class Source:
    def __init__(self, module: Module, tree: ast.Module, neighbours: Sequence[Module]) -> None:
        self.module, self.tree, self.neighbours = module, tree, neighbours
        self._data = module.source.data
        self._starts = [0, *accumulate(len(line) + 1 for line in self._data.split(b"\n"))]
        self.parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}

    @classmethod
    def of(cls, module: Module, neighbours: Sequence[Module]) -> Source | None:
        tree = parsed(module.source.data.decode())
        return cls(module, tree, neighbours) if tree else None

    def span(self, node: _Placed) -> Span:
        end = self._starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
        return self._starts[node.lineno - 1] + node.col_offset, end

    def text(self, node: _Placed) -> str:
        return self.module.source.text(self.span(node))

    def indent(self, statement: ast.stmt) -> str | None:
        """None if it does not start its line."""
        before = self.module.source.text((self._starts[statement.lineno - 1], self.span(statement)[0]))
        return None if before.strip() else before

    def call_at(self, span: Span) -> ast.Call | None:
        calls = [node for node in ast.walk(self.tree) if isinstance(node, ast.Call) and self.span(node)[1] == span[1]]
        return next((call for call in calls if self.span(call)[0] <= span[0]), None)

    def statement_at(self, span: Span) -> ast.stmt | None:
        statements = (node for node in ast.walk(self.tree) if isinstance(node, ast.stmt))
        holders = [node for node in statements if self.span(node)[0] <= span[0] < self.span(node)[1]]
        return holders[-1] if holders else None

    def scope(self, node: ast.AST) -> ast.AST:
        while not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Module):
            node = self.parents[node]
        return node

    def uses(self, name: str, near: ast.AST) -> list[ast.Name]:
        found = [node for node in ast.walk(self.scope(near)) if isinstance(node, ast.Name) and node.id == name]
        return sorted(found, key=self.span)

    def assignments(self, name: ast.Name) -> list[ast.Assign | ast.AugAssign] | None:
        """All that set a variable of the function before this use. None if it is also set in some other way."""
        scope = self.scope(name)
        if any(isinstance(node, ast.arg) and node.arg == name.id for node in ast.walk(scope)):
            return None
        found: list[ast.Assign | ast.AugAssign] = []
        for use in self.uses(name.id, name):
            if isinstance(use.ctx, ast.Store) and use.lineno < name.lineno:
                statement = self.parents[use]
                is_plain = isinstance(statement, ast.Assign) and len(statement.targets) == 1
                if not isinstance(statement, ast.Assign | ast.AugAssign) or not (
                    is_plain or isinstance(getattr(statement, "op", None), ast.Add)
                ):
                    return None
                if is_plain and name in ast.walk(self.parents[statement]) and statement in getattr(scope, "body", ()):
                    found = []  # what came before is overwritten
                found.append(statement)
        return found or None

    def dotted(self, node: ast.expr) -> str:
        """A name with its imports resolved, such as `subprocess.run`."""
        if isinstance(node, ast.Attribute):
            return f"{self.dotted(node.value)}.{node.attr}"
        name = node.id if isinstance(node, ast.Name) else "?"
        return dict(self._imports()).get(name, name)

    def need(self, module: str, member: str) -> tuple[str, list[Edit]]:
        """How to spell a library's function here, and the import that this takes."""
        imports = dict(self._imports())
        stored = {
            node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }
        stored |= {
            getattr(node, "arg", None) or getattr(node, "name", "")
            for node in ast.walk(self.tree)
            if not isinstance(node, ast.alias | ast.keyword)
        }
        for name, meaning in imports.items():
            if name not in stored and meaning in (module, f"{module}.{member}"):
                return (f"{name}.{member}" if meaning == module else name), []
        if module not in stored and module not in imports:
            return f"{module}.{member}", [self._import(f"import {module}")]
        return f"{module}_{member}", [self._import(f"from {module} import {member} as {module}_{member}")]

    def _imports(self) -> Iterator[tuple[str, str]]:
        for node in self.tree.body:
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                whole = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                yield alias.asname or alias.name, whole

    def _import(self, line: str) -> Edit:
        """Among the first imports, in the order of the alphabet."""
        body = self.tree.body[ast.get_docstring(self.tree) is not None :]
        body = [node for node in body if getattr(node, "module", "") != "__future__"]
        first = next((node for node in body if not isinstance(node, ast.Import) or self.text(node) > line), body[0])
        earlier = body[: body.index(first)]
        number = (
            earlier[-1].end_lineno or 1
            if earlier
            else min(n.lineno for n in (first, *getattr(first, "decorator_list", ()))) - 1
        )
        return (self._starts[number], self._starts[number]), f"{line}\n"

    def proposal(self, how: str, edits: list[Edit]) -> Proposal:
        return edited(self.module, how, edits)


def edited(module: Module, how: str, edits: list[Edit]) -> Proposal:
    data = module.source.data
    for (start, end), text in sorted(edits, reverse=True):
        data = data[:start] + text.encode() + data[end:]
    return Proposal(how, {module.path: data.decode()})
