"""Lowers a PHP file, or a template that is first rewritten as one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import dirname, join, normpath

from vulnagent.analysis import ir
from vulnagent.core.source import SourceFile
from vulnagent.languages.common.syntax import errors
from vulnagent.languages.frontend import FrontEnd
from vulnagent.languages.php import blade, twig
from vulnagent.languages.php.definitions import Definitions
from vulnagent.languages.php.linker import PhpLinker
from vulnagent.languages.php.parsing import parse
from vulnagent.languages.php.rewriting import Rewrite
from vulnagent.languages.suppressions import read_suppression

_TEMPLATE_COMMENT = re.compile(rb"(?m)(^[ \t]*)?(?:\{\{--|\{#)([^\n]*?vulnagent:.*?)(?:--\}\}|#\})")
_INCLUDED = re.compile(rb"""(?i)\b(?:include|require)(?:_once)?\b[^;\n]{0,200}?["']([\w./-]+\.\w+)["']""")


def lower(source: SourceFile) -> ir.Module:
    if source.path.lower().endswith(".blade.php"):
        return _template(source, blade.rewrite(source.data))
    if source.path.lower().endswith(".twig"):
        return _template(source, twig.rewrite(source.data))
    root = parse(source.data)
    lowering = Definitions(source, root)
    module = lowering.lower(root)
    lowering.finish_file()
    return module


def _template(source: SourceFile, rewrite: Rewrite) -> ir.Module:
    root = parse(bytes(rewrite.code))
    lowering = Definitions(source, root, rewrite)
    lowering.file(root)
    lowering.scope.resolve()
    lowering.finish_file()
    module = lowering.module
    if root.has_error:
        line = source.line_of(lowering.span(next(errors(root), root))[0])
        module.warnings.append(f"{source.path}:{line}: syntax error; the rest of the file was analysed")
    for comment in _TEMPLATE_COMMENT.finditer(source.data):
        line = source.line_of(comment.start())
        stands_alone = comment[1] is not None and source.span_of(line)[1] == comment.end()
        words = comment[2].decode(errors="replace")
        read_suppression(words, source.span_of(line + stands_alone), module, comment.start())
    return module


def files_needed_by(module: ir.Module) -> Iterator[str]:
    for match in _INCLUDED.finditer(module.source.data):
        yield normpath(join(dirname(module.path), match[1].decode().lstrip("/")))


FRONT_END = FrontEnd(lower, PhpLinker, files_needed_by)
