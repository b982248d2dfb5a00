"""Which files declare each function, class and constant, going by their bytes, so that few need be parsed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from tree_sitter import Query, QueryCursor

from vulnagent.languages.common.syntax import text
from vulnagent.languages.php.parsing import LANGUAGE, parse
from vulnagent.workspace.discovery import Unreadable, Workspace

_NAMESPACE = re.compile(rb"namespace\s+([\w\\]+)\s*[;{]")
_FUNCTION = re.compile(rb"(?i)function(?<!public function)(?<!private function)(?<!protected function)[\s&]+(\w+)\s*\(")
_CLASS = re.compile(rb"(?i)(?:class|interface|trait|enum)\s+(\w+)\s*(?:[{:/]|extends\s|implements\s)")
_CONSTANT = re.compile(rb"""define\s*\(\s*["'](\w+)["']|\nconst\s+(\w+)""")
_GLOBAL = re.compile(rb"global\s+(\$[\w\s,$]+)")
_GLOBALS = re.compile(rb"""\$GLOBALS\[\s*["'](\w+)""")
_FUNCTIONS = Query(LANGUAGE, "(function_definition name: (name) @name)")


class Index:
    """Functions and classes go by their last word, in lower case."""

    def __init__(self, workspace: Workspace, paths: Iterable[str]) -> None:
        self.functions: dict[str, list[str]] = defaultdict(list)
        """A method may pass for one here. `declares` tells."""
        self.classes: dict[str, list[str]] = defaultdict(list)
        self.constants: dict[str, list[str]] = defaultdict(list)
        self.namespaces: dict[str, list[str]] = defaultdict(list)
        """Those of each file, dotted and in lower case."""
        self.globals: set[str] = set()
        """The variables that some function shares with the pages."""
        self._workspace = workspace
        self._has_classes: set[str] = set()
        self._functions_in = cache(self._parse_for_functions)
        for path in paths:
            try:
                self._read(path, workspace.read(path).data)
            except Unreadable:
                continue

    def declares(self, path: str, function: str) -> bool:
        return path not in self._has_classes or function in self._functions_in(path)

    def _read(self, path: str, data: bytes) -> None:
        self.namespaces[path] = [name.decode().lower().replace("\\", ".") for name in _NAMESPACE.findall(data)]
        for name in _FUNCTION.findall(data):
            self.functions[name.decode().lower()].append(path)
        for name in _CLASS.findall(data):
            self.classes[name.decode().lower()].append(path)
            self._has_classes.add(path)
        for defined, declared in _CONSTANT.findall(data):
            self.constants[(defined or declared).decode()].append(path)
        self.globals.update(name.strip().decode() for names in _GLOBAL.findall(data) for name in names.split(b","))
        self.globals.update(f"${name.decode()}" for name in _GLOBALS.findall(data))

    def _parse_for_functions(self, path: str) -> set[str]:
        found = QueryCursor(_FUNCTIONS).captures(parse(self._workspace.read(path).data))
        return {text(name).lower() for name in found.get("name", ())}
