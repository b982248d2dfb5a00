"""Reads the routes of an OpenAPI document, which frameworks such as Connexion bind to functions by name."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

import yaml

from vulnagent.core.source import SourceFile

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
_CONTROLLER_KEYS = ("x-openapi-router-controller", "x-swagger-router-controller")
_MAX_MERGED_KEYS = 1_000_000


@dataclass(frozen=True, slots=True)
class Operation:
    handler: str
    """The dotted name of the function."""
    path: str
    method: str
    secured: bool
    """The caller must present credentials."""


class _Loader(yaml.SafeLoader):
    """An alias shares its target, but a merge key copies it, and so can make a small document huge.

    This is the pure-Python loader because deep nesting overflows the stack of the C one.
    """

    _keys = 0

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        super().flatten_mapping(node)
        self._keys += len(node.value)
        if self._keys > _MAX_MERGED_KEYS:
            raise yaml.YAMLError("too many merged keys")


def operations(source: SourceFile) -> list[Operation]:
    """Nothing, unless the file is a well-formed OpenAPI 2 or 3 document."""
    if b"operationId" not in source.data:
        return []
    try:
        loaded = json.loads(source.data) if source.path.endswith(".json") else yaml.load(source.data, _Loader)
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError):
        # A scalar that does not fit its tag, such as `!!bool maybe`, raises whatever its conversion does.
        return []
    document = _mapping(loaded)
    if "openapi" not in document and "swagger" not in document:
        return []
    return [
        Operation(handler, path, method.upper(), _is_secured(operation, document))
        for path, item in _mapping(document.get("paths")).items()
        if isinstance(path, str)
        for method in _METHODS
        if (operation := _mapping(_mapping(item).get(method))) and (handler := _handler(operation, item))
    ]


def _mapping(value: object) -> dict[Any, Any]:
    return value if isinstance(value, dict) else {}


def _handler(operation: dict[str, Any], path_item: dict[str, Any]) -> str | None:
    name = operation.get("operationId")
    if not isinstance(name, str):
        return None
    controllers = (holder.get(key) for holder in (operation, path_item) for key in _CONTROLLER_KEYS)
    return next((f"{module}.{name}" for module in controllers if isinstance(module, str)), name)


def _is_secured(operation: dict[str, Any], document: dict[str, Any]) -> bool:
    """The requirements are alternatives, so an empty one lets anyone in."""
    requirements = operation.get("security", document.get("security"))
    return isinstance(requirements, list) and bool(requirements) and all(requirements)
