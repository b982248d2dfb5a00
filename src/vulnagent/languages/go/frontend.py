"""What the loader needs of Go."""

from __future__ import annotations

import re

import tree_sitter_go
from tree_sitter import Language, Parser

from vulnagent.analysis.ir import Module
from vulnagent.core.source import SourceFile
from vulnagent.languages.frontend import FrontEnd
from vulnagent.languages.go.declarations import Declarations
from vulnagent.languages.go.linker import GoLinker

_GRAMMAR = Language(tree_sitter_go.language())
_NEW_WITH_VALUE = re.compile(rb"""\bnew(?=\((?:["'`\d&!-]|[\w.]+[(\[{ ]|\[\][\w.*]+\{))""")
"""Go 1.26 lets `new` take a value, and the grammar does not. A conversion of the same length means the same to us."""


def lower(source: SourceFile) -> Module:
    # The grammar wants a line end after the last declaration.
    data = _NEW_WITH_VALUE.sub(b"any", source.data) + b"\n"
    return Declarations(source).lower(Parser(_GRAMMAR).parse(data).root_node)


FRONT_END = FrontEnd(lower, GoLinker)
