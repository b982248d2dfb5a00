"""What the loader needs of Java."""

from __future__ import annotations

from functools import cache

import tree_sitter_java
from tree_sitter import Language, Parser

from vulnagent.analysis.ir import Module
from vulnagent.core.source import SourceFile
from vulnagent.languages.frontend import FrontEnd
from vulnagent.languages.java.generated import Generated
from vulnagent.languages.java.linker import JavaLinker, files_needed_by


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_java.language()))


def lower(source: SourceFile) -> Module:
    return Generated(source).lower(_parser().parse(source.data).root_node)


FRONT_END = FrontEnd(lower, lambda workspace, paths, _: JavaLinker(workspace, paths), files_needed_by)
