"""What the loader needs of Java."""

from __future__ import annotations

from functools import cache

import tree_sitter_java
from tree_sitter import Language, Parser

from vulnagent.analysis.ir import Module
from vulnagent.core.source import SourceFile
from vulnagent.languages.frontend import FrontEnd
from vulnagent.languages.java import PAGES
from vulnagent.languages.java.jsp import Page
from vulnagent.languages.java.linker import JavaLinker, files_needed_by
from vulnagent.languages.java.pages import Pages
from vulnagent.languages.java.repositories import Repositories


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_java.language()))


def lower(source: SourceFile) -> Module:
    if source.path.lower().endswith(PAGES):
        page = Page.read(source.data)
        return Pages(source, page).lower(_parser().parse(bytes(page.code)).root_node)
    return Repositories(source).lower(_parser().parse(source.data).root_node)


FRONT_END = FrontEnd(lower, lambda workspace, paths, _: JavaLinker(workspace, paths), files_needed_by)
