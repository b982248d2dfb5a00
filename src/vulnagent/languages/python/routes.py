"""Binds the operations of a Connexion application's OpenAPI documents to their functions."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from posixpath import dirname, join, normpath

from vulnagent.analysis import ir
from vulnagent.analysis.program import DeclaredRoute, Linker
from vulnagent.languages.python.openapi import Operation, operations
from vulnagent.workspace.discovery import Unreadable, Workspace

_DOCUMENTS = (".yaml", ".yml", ".json")


def declared_routes(modules: Mapping[str, ir.Module], linker: Linker, workspace: Workspace) -> list[DeclaredRoute]:
    routes = []
    for module in modules.values():
        if any("add_api" in function.mentions for function in module.functions):
            for operation in _operations(module, workspace):
                where, _, name = operation.handler.rpartition(".")
                unit = linker.find("", where) or linker.find(module.path, where)
                if holder := modules.get(unit.path or "") if unit else None:
                    route = DeclaredRoute(
                        holder, name, "connexion", operation.path, operation.method, operation.secured
                    )
                    routes.append(route)
    return routes


def _operations(module: ir.Module, workspace: Workspace) -> Iterator[Operation]:
    """Those of each document that the module names, beside it or in a folder that it names."""
    nodes = (node for function in module.functions for node in ir.expressions(function))
    texts = {node.value: None for node in nodes if isinstance(node, ir.Constant) and isinstance(node.value, str)}
    for document in (text for text in texts if text.endswith(_DOCUMENTS)):
        for path in dict.fromkeys(normpath(join(dirname(module.path), folder, document)) for folder in ("", *texts)):
            if not path.startswith(("..", "/")) and os.path.isfile(workspace.root / path):
                with suppress(Unreadable):
                    yield from operations(workspace.read(path))
