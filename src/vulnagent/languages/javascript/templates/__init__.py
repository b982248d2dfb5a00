"""Templates and pages. Each is a function of its variables, and only what it prints unsafely matters."""

from __future__ import annotations

import re

from vulnagent.analysis import ir
from vulnagent.core.source import SourceFile
from vulnagent.languages.javascript.templates.ejs import Ejs
from vulnagent.languages.javascript.templates.handlebars import Handlebars
from vulnagent.languages.javascript.templates.nunjucks import Nunjucks
from vulnagent.languages.javascript.templates.pug import Pug
from vulnagent.languages.javascript.templates.template import Template
from vulnagent.languages.suppressions import read_suppression

_BY_SUFFIX: dict[str, type[Template]] = {
    "ejs": Ejs, "pug": Pug, "jade": Pug, "hbs": Handlebars, "handlebars": Handlebars, "mustache": Handlebars,
    "njk": Nunjucks, "swig": Nunjucks,
}  # fmt: skip
_OF_HANDLEBARS = re.compile(rb"\{\{~?[{#>]")
_SUPPRESSION = re.compile(rb"(?m)(?:<%#|//-?|\{\{!-*|\{#|<!--)[ ]*(vulnagent:.*?)(?:-*(?:%>|\}\}|#\}|->)|$)")


def lower_template(source: SourceFile) -> ir.Module:
    """Accepts any text: what is not template syntax is part of the page."""
    template = _engine(source)(source)
    template.read(source.data)
    template.read_scripts(source.data)
    template.scope.resolve()
    template.closures.finish(template.module)
    _read_suppressions(source.data + b"\n\n", template.module)
    return template.module


def _engine(source: SourceFile) -> type[Template]:
    if engine := _BY_SUFFIX.get(source.path.rpartition(".")[2].lower()):
        return engine
    return Ejs if b"<%" in source.data else Handlebars if _OF_HANDLEBARS.search(source.data) else Nunjucks


def _read_suppressions(data: bytes, module: ir.Module) -> None:
    """A comment covers its own line and, if it stands alone, the next."""
    for comment in _SUPPRESSION.finditer(data):
        start, end = data.rfind(b"\n", 0, comment.start()) + 1, data.index(b"\n", comment.end())
        if not data[start : comment.start()].strip():
            end = data.index(b"\n", end + 1)
        read_suppression(comment[1].decode(), (start, end), module, comment.start())
