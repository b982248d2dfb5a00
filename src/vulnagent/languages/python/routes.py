"""Binds the operations of a Connexion application's OpenAPI documents to their functions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from posixpath import dirname, join, normpath

from vulnagent.analysis import ir
from vulnagent.analysis.program import DeclaredRoute, Linker, Program
from vulnagent.languages.python.openapi import Operation, operations
from vulnagent.workspace.discovery import Unreadable, Workspace

_DOCUMENTS = (".yaml", ".yml", ".json")
_REGISTRAR = "add_api"


def declares_routes(workspace: Workspace, path: str) -> bool:
    """Whether it may, going by its text alone."""
    with suppress(Unreadable):
        return _REGISTRAR.encode() in workspace.read_bytes(path)
    return False


def declared_routes(program: Program, linker: Linker, workspace: Workspace) -> list[DeclaredRoute]:
    routes = []
    for module in list(program.modules.values()):
        if any(_REGISTRAR in function.mentions for function in module.functions):
            for operation in _operations(module, workspace):
                where, _, name = operation.handler.rpartition(".")
                unit = linker.find("", where) or linker.find(module.path, where)
                if holder := program.module(unit.path or "") if unit else None:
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
            if not path.startswith(("..", "/")) and path.isprintable():
                with suppress(Unreadable):
                    yield from operations(workspace.consult(path))
