"""What the loader is given."""

from __future__ import annotations

from vulnagent.analysis.ir import Module
from vulnagent.core.source import SourceFile
from vulnagent.languages.frontend import FrontEnd
from vulnagent.languages.javascript import TEMPLATES
from vulnagent.languages.javascript.linker import JavaScriptLinker, files_needed_by
from vulnagent.languages.javascript.modules import Modules
from vulnagent.languages.javascript.parsing import parse
from vulnagent.languages.javascript.templates import lower_template


def lower(source: SourceFile) -> Module:
    if source.path.lower().endswith(TEMPLATES):
        return lower_template(source)
    if source.path.endswith((".d.ts", ".d.mts", ".d.cts")) or source.data.lstrip().startswith(b"<?xml"):
        return Modules(source).lower(parse(b""))  # types alone, or one of Qt's translations, which also end in .ts
    return Modules(source).lower(parse(source.data, source.path))


FRONT_END = FrontEnd(lower, JavaScriptLinker, files_needed_by, TEMPLATES)
