"""Reads the code that a request has run, for the names of its inputs and the values that it looks for."""

from __future__ import annotations

import ast
import enum
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from .declared import declared_fields
from .inputs import ordinary
from .patterns import sample
from .watch import Watch

_GETTERS = re.compile(r"get|pop|get_?(list|all|one|param|header|cookie|(query_|body_)?arguments?)|getenv|setdefault")
_CHANNELS = {
    "headers": re.compile(r"(?i)header|META"),
    "environment": re.compile(r"environ|getenv"),
    "cookies": re.compile(r"(?i)cookie"),
    "files": re.compile(r"(?i)\bfiles\b"),
    "session": re.compile(r"\bsession\b"),
    "fields": re.compile(""),
}
_HEADERS = {"user_agent": "User-Agent", "referrer": "Referer", "access_route": "X-Forwarded-For", "origin": "Origin"}
_NAME = re.compile(r"[A-Za-z_][\w.\[\]-]{0,40}")


class Clues:
    def __init__(self, watch: Watch, secrets: Iterable[str]) -> None:
        self._watch, self._secrets = watch, list(secrets)
        self._read: set[CodeType] = set()
        self._files: dict[str, ast.Module] = {}
        self.keys: dict[str, dict[str, set[CodeType]]] = {channel: {} for channel in _CHANNELS}
        """The names that are looked up, by the part of the request, and the functions that do so."""
        self.open: set[str] = set()
        """The parts in which a name is looked up that is no constant there."""
        self.fitting: dict[str, Any] = {}
        """For an input whose type is known, a value of it."""
        self.names: set[str] = set()
        self.values: list[Any] = []
        """What something is compared with."""
        self.parts: list[str] = []
        """What a text must start with, end with or hold."""
        self.separators: list[str] = []
        self.options: list[str] = []
        self._words: dict[str, set[CodeType]] = {}

    def learn(self) -> None:
        for code, scope in list(self._watch.scopes.items()):
            if code not in self._read:
                self._read.add(code)
                self._reader = code
                self.names.update(code.co_names)
                for node in self._nodes(code):
                    self._note(node, scope)
        for attribute, header in _HEADERS.items():
            if attribute in self.names:
                self.keys["headers"].setdefault(header, set())
        for channel in self.open - {"session"}:
            for word in list(self._words)[:30]:
                self.keys[channel].setdefault(word, set()).update(self._words[word])

    def ordinary(self, name: str, filler: Any) -> Any:
        return self.fitting.get(name, ordinary(name, filler))

    def is_idle(self, channel: str, name: object = None) -> bool:
        """Whether the last attempt ran none of the code that reads this input."""
        readers = self.keys.get(channel, {}).get(str(name))
        return bool(readers and readers.isdisjoint(self._watch.ran))

    def _key(self, channel: str, name: str) -> None:
        self.keys[channel].setdefault(name, set()).add(self._reader)

    def _nodes(self, code: CodeType) -> Iterator[ast.AST]:
        if code.co_filename not in self._files:
            with open(code.co_filename, "rb") as file:
                self._files[code.co_filename] = ast.parse(file.read())
        tree = self._files[code.co_filename]
        definitions = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
        body = [node for node in tree.body if not isinstance(node, definitions)] if code.co_name == "<module>" else []
        for node in ast.walk(tree):
            if isinstance(node, definitions) and node.name == code.co_name:
                body += node.body if code.co_firstlineno in (n.lineno for n in (node, *node.decorator_list)) else []
        # A decorator's arguments are read by its wrapper.
        decorators = (each for node in ast.walk(tree) for each in getattr(node, "decorator_list", ()))
        if code.co_freevars:
            body += [argument for each in decorators for argument in getattr(each, "args", ())]
        return (node for statement in body for node in ast.walk(statement))

    def _note(self, node: ast.AST, scope: dict[str, Any]) -> None:
        if isinstance(node, ast.Subscript):
            key = node.slice.value if type(node.slice).__name__ == "Index" else node.slice  # type: ignore[attr-defined]
            self._look_up(node.value, key, scope)
        elif isinstance(node, ast.Call):
            self._call(node, scope)
        elif isinstance(node, ast.Compare):
            if isinstance(node.ops[0], (ast.In, ast.NotIn)):
                self._look_up(node.comparators[0], node.left, scope)
                _extend(self.parts, (each for each in self._constants(node.left, scope) if isinstance(each, str)))
            for operand in (node.left, *node.comparators):
                _extend(self.values, constants := list(self._constants(operand, scope)))
                _extend(self.parts, (f".{c}" if c.isalnum() else c for c in constants if _is_extension(c)))
        elif type(node).__name__ == "MatchValue":
            _extend(self.values, self._constants(node.value, scope))  # type: ignore[attr-defined]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and self._is_usable(node.value):
            if _NAME.fullmatch(node.value):
                self._words.setdefault(node.value, set()).add(self._reader)
            elif option := re.fullmatch(r"(--?[a-z][\w-]*)", node.value):
                _extend(self.options, [option[1]])
            elif key := re.fullmatch(r"(\w+)=", node.value):
                self._key("fields", key[1])
        elif isinstance(node, (ast.Name, ast.Attribute)) and issubclass(type(cls := _resolve(node, scope)), type):
            self._declared(cls)

    def _call(self, node: ast.Call, scope: dict[str, Any]) -> None:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        first = [each for argument in node.args[:1] for each in self._constants(argument, scope)]
        texts = [each for each in first if isinstance(each, str)]
        if _GETTERS.fullmatch(name) and node.args:
            self._look_up(node.func, node.args[0], scope)
        elif name in ("int", "float") and node.args:
            inner = (each.value for each in ast.walk(node.args[0]) if isinstance(each, ast.Constant))
            self.fitting.update(dict.fromkeys((key for key in inner if isinstance(key, str)), "1"))
        elif name in ("startswith", "endswith"):
            _extend(self.parts, texts)
        elif name in ("split", "rsplit", "partition", "rpartition"):
            _extend(self.separators, texts or [" "])
        elif name in ("match", "fullmatch", "search", "compile"):
            pattern = getattr(_resolve(getattr(node.func, "value", node), scope), "pattern", None)
            for each in [pattern] if isinstance(pattern, str) else texts:
                _extend(
                    self.parts, (text for text in [sample(each)] if text and not any(s in text for s in self._secrets))
                )
        elif name == "add_argument":
            for text in filter(_NAME.fullmatch, texts):
                self.keys["fields"].setdefault(text, set())
        elif name == "getattr":  # input picks a member, perhaps after a prefix
            members = [
                n.name for tree in self._files.values() for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)
            ]
            _extend(
                self.values, [member.partition("_")[2] for member in members if "_" in member[1:]][:15] + members[:15]
            )

    def _look_up(self, holder: ast.expr, key: ast.expr, scope: dict[str, Any]) -> None:
        spelling = " ".join(getattr(part, "attr", None) or getattr(part, "id", "") for part in _chain(holder))
        if isinstance(holder, ast.Attribute) and _GETTERS.fullmatch(holder.attr):
            holder = holder.value
        if table := list(self._constants(holder, scope)):
            _extend(self.values, table)
            return
        channel = next(channel for channel, pattern in _CHANNELS.items() if pattern.search(spelling))
        names = [name for name in self._constants(key, scope) if isinstance(name, str) and _NAME.fullmatch(name)]
        for name in names:
            is_cgi = name.startswith("HTTP_")
            self._key("headers" if is_cgi else channel, name[5:].replace("_", "-").title() if is_cgi else name)
        if not names and isinstance(key, (ast.Name, ast.Attribute)):
            self.open.add(channel)

    def _declared(self, cls: type) -> None:
        """The fields of a form, a serialiser or a schema."""
        if issubclass(cls, enum.Enum):
            _extend(self.values, filter(self._is_usable, (member.value for member in cls)))
        for name, value in declared_fields(cls):
            self._key("fields", name)
            if value is not None:
                self.fitting[name] = value

    def _constants(self, node: ast.expr, scope: dict[str, Any]) -> Iterator[Any]:
        if isinstance(node, (ast.Tuple, ast.List, ast.Set, ast.Dict)):
            items = node.keys if isinstance(node, ast.Dict) else node.elts
            return (each for item in items if item for each in self._constants(item, scope))
        value: Any = node.value if isinstance(node, ast.Constant) else _resolve(node, scope)
        members = sorted(value, key=str)[:12] if type(value) in (dict, list, tuple, set, frozenset) else [value]
        return filter(self._is_usable, members)

    def _is_usable(self, value: object) -> bool:
        """A test is printed and kept, so it holds no secret, and no text that the code did not spell out."""
        if not isinstance(value, str):
            return type(value) is int
        if not 0 < len(value) <= 80 or any(secret in value for secret in self._secrets) or value == "__main__":
            return False
        return value in self._source

    @cached_property
    def _source(self) -> str:
        files = (getattr(module, "__dict__", {}).get("__file__") or "" for module in list(sys.modules.values()))
        ours = {file for file in files if file.startswith(self._watch.root) and file.endswith(".py")}
        return "".join(Path(file).read_text(errors="replace") for file in ours | set(self._files))


def _chain(node: ast.expr) -> Iterator[ast.expr]:
    """`a.b.c`, from its end as far as it is only names."""
    yield node
    if isinstance(node, ast.Attribute):
        yield from _chain(node.value)


def _resolve(node: ast.expr, scope: dict[str, Any]) -> Any:
    """A global, or a member of a module or a class. No code is run to find it."""
    if isinstance(node, ast.Attribute):
        owner = _resolve(node.value, scope)
        if issubclass(type(owner), (ModuleType, type)):
            return vars(owner).get(node.attr)
        if getattr(node.value, "id", "") in ("self", "cls"):
            classes = (vars(each) for each in list(scope.values()) if issubclass(type(each), type))
            return next((members[node.attr] for members in classes if node.attr in members), None)
    return scope.get(node.id) if isinstance(node, ast.Name) else None


def _is_extension(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"\.\w{2,4}|png|jpe?g|txt|pdf|csv|ya?ml|zip", value))


def _extend(known: list[Any], more: Iterable[Any]) -> None:
    known += [each for each in dict.fromkeys(more) if each not in known][: max(0, 40 - len(known))]
