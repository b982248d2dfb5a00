"""Works out the name under which a file uses each package that it imports."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.languages.common.syntax import field, parts, text

OWN_PACKAGE = "."

_VERSION = re.compile(r"[./]v\d+$")
_QUALIFIER = re.compile(rb"(?<![\w./])([a-z]\w*)\.[A-Z]")


def read_imports(root: Node, module: ir.Module) -> None:
    """A package's name is in its own files. It is nearly always part of its path, and the file must use it."""
    unnamed = []
    for spec in _specs(root):
        imported = ir.Import(spec.byte_range, text(field(spec, "path"))[1:-1])
        module.dependencies.add(imported.module)
        if (alias := spec.child_by_field_name("name")) is None:
            unnamed.append(imported)
        elif alias.type == "dot":
            module.wildcards.append(imported)
        elif alias.type != "blank_identifier":
            module.imports[text(alias)] = imported
    module.wildcards.append(ir.Import((0, 0), OWN_PACKAGE))

    used = {word.decode() for word in _QUALIFIER.findall(module.source.data)}
    for imported in sorted(unnamed, key=lambda each: _last_word(each.module) not in used):
        free = used - module.imports.keys()
        module.imports.setdefault(next(_likely_names(imported.module, free), _last_word(imported.module)), imported)


def _specs(node: Node) -> Iterator[Node]:
    for part in parts(node):
        if part.type == "import_spec" and not part.has_error:
            yield part
        elif part.type in ("import_declaration", "import_spec_list"):
            yield from _specs(part)


def _last_word(path: str) -> str:
    return path.rpartition("/")[2]


def _likely_names(path: str, free: set[str]) -> Iterator[str]:
    """As `echo/v4`, `yaml.v3`, `go-sqlite3` and `jwt-go` show."""
    folder = _last_word(_VERSION.sub("", path))
    words = [word for word in re.split(r"[-.]", folder) if word != "go"]
    yield from (name for name in (_last_word(path), folder, "".join(words), *reversed(words)) if name in free)
    yield from sorted(name for name in free if len(name) > 3 and (name in folder.lower() or folder in name))
