"""Reads the files that a program loads from its class path: properties, YAML settings and MyBatis's statements."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from posixpath import dirname, join, normpath

import yaml

from vulnagent.languages.common.syntax import unescape
from vulnagent.workspace.discovery import Unreadable, Workspace

_ON_THE_CLASS_PATH = ("", "resources", "src/main/resources")
_OF_STATEMENTS = ("mapper", "mappers", "mybatis", "mybatis/mapper", "dao")
_CONTINUED = re.compile(r"(?<!\\)\\\n[ \t]*")
_PROPERTY = re.compile(r"(?m)^[ \t]*+(?![#!])((?:\\.|[^\s=:\\])++)[ \t]*+[=:]?[ \t]*(.*)")
_STATEMENT = re.compile(r"""(?s)<(select|insert|update|delete|sql)\s[^<>]*?\bid=["']([\w.]+)[^<>]*>(.*?)(?:</\1>|\Z)""")
_INCLUDED = re.compile(r"""<include\s+refid=["']([\w.]+)[^<>]*>""")
_MARKUP = re.compile(
    r"""(?s)<!--.*?(?:-->|\Z)|<!\[CDATA\[|\]\]>|</?(?!include|select|insert|update|delete|sql)\w(?:"[^"<]*"|[^<>"])*>"""
)
_LARGEST = 1 << 20


class Resources:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._found = cache(self._find)
        self._entries = cache(self._read)

    def values(self, asker: str, file: str, key: str) -> list[str] | None:
        """What the nearest file of that name has under the key. None if there is no such file."""
        entries = self._found(dirname(asker), file.removeprefix("classpath:").lstrip("/"))
        return None if entries is None else [entries[key]] if key in entries else []

    def _find(self, folder: str, file: str) -> dict[str, str] | None:
        paths = (path for path in map(normpath, _places(folder, file)) if not path.startswith(".."))
        return next((entries for path in paths if (entries := self._entries(path)) is not None), None)

    def _read(self, path: str) -> dict[str, str] | None:
        if not path.isprintable():
            return None
        try:
            content = self._workspace.consult(path).data[:_LARGEST].decode(errors="replace").replace("\r", "")
        except Unreadable:
            return None
        if path.endswith(".xml"):
            return _statements(content)
        if path.endswith((".yml", ".yaml")):
            return _settings(content)
        return {unescape(key): unescape(value).strip() for key, value in _PROPERTY.findall(_CONTINUED.sub("", content))}


def _places(folder: str, file: str) -> Iterator[str]:
    words = folder.split("/")
    for depth in range(len(words), -1, -1):
        above, package = "/".join(words[:depth]), "/".join(words[depth + 1 :])
        yield from (join(above, root, file) for root in _ON_THE_CLASS_PATH)
        if words[depth : depth + 1] == ["java"]:
            yield join(above, "resources", package, file)
            for holder in _OF_STATEMENTS if file.endswith(".xml") else ():
                yield from (join(above, "resources", holder, inner, file) for inner in ("", *words[-2:]))


def _statements(content: str) -> dict[str, str]:
    found = {name: body for _, name, body in _STATEMENT.findall(_MARKUP.sub(" ", content))}
    return {name: _INCLUDED.sub(lambda part: found.get(part[1], ""), body) for name, body in found.items()}


def _settings(content: str) -> dict[str, str]:
    """The first document's scalars by their dotted keys. Events are read, so that no alias is ever expanded."""
    found: dict[str, str] = {}
    keys: list[str | None] = []
    try:
        for event in yaml.parse(content, yaml.CSafeLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                keys.append(None if isinstance(event, yaml.MappingStartEvent) else "[]")
            elif isinstance(event, yaml.ScalarEvent) and keys[-1:] == [None]:
                keys[-1] = event.value
            elif isinstance(event, yaml.ScalarEvent | yaml.AliasEvent | yaml.CollectionEndEvent):
                if isinstance(event, yaml.CollectionEndEvent):
                    keys.pop()
                elif isinstance(event, yaml.ScalarEvent):
                    found.setdefault(".".join(map(str, keys[:20])), event.value)
                if keys and keys[-1] != "[]":
                    keys[-1] = None
    except yaml.YAMLError:  # a build may fill in placeholders first
        pass
    return found
