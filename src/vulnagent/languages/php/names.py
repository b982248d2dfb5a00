"""What the names of functions, classes and constants mean in a file, by its namespace and its `use` statements."""

from __future__ import annotations

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.dialect import SLASH_COMMENTS, Dialect
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.lowering import Lowering
from vulnagent.languages.common.syntax import child, parts, text
from vulnagent.languages.php.linker import CONSTANTS, GLOBAL_FUNCTIONS, declared_as
from vulnagent.languages.php.rewriting import Rewrite

_DIALECT = Dialect(
    comments=rf"{SLASH_COMMENTS}|#(?!\[)[^\n]*",
    implicit_receiver=True,
    callbacks=True,
    declares_visibility=True,
    packages=True,
    ignores_case=True,
    copies_arrays=True,
    shares_variables=True,
)


class Names(Lowering):
    """Declarations need no statement to run, so they stand in `Module.imports`, and the module's body is the page."""

    language = "php"
    dialect = _DIALECT
    blocks = frozenset({"compound_statement", "colon_block", "declaration_list", "case_statement", "default_statement"})
    transparent = frozenset({"parenthesized_expression", "error_suppression_expression", "by_ref", "argument"})
    ignored = frozenset({"text", "php_tag", "php_end_tag", "text_interpolation", "empty_statement"})

    def __init__(self, source: SourceFile, rewrite: Rewrite | None = None) -> None:
        super().__init__(source)
        self.module.wildcards.append(ir.Import((0, 0), CONSTANTS))
        self.rewrite = rewrite
        self.namespace = ""
        self.classes: list[ir.Expr] = []
        """The classes around the present code, innermost last."""
        self._aliases: dict[tuple[bool, str], str] = {}
        """By whether it is a function's, and the alias in lower case."""
        self._declared: dict[str, ir.Define] = {}

    def span(self, node: Node) -> Span:
        return self.rewrite.origin(node.byte_range) if self.rewrite else node.byte_range

    def construct(self, span: Span, name: str, *values: ir.Expr) -> ir.Call:
        """A call that stands for a construct of the language."""
        self.scope.mentions.add(name)
        return building.call(span, building.builtin(span, name), *values)

    def function_named(self, span: Span, written: str) -> ir.Expr:
        """With no namespace in the name, the linker tries the file's own before the global one."""
        if self.namespace and written.rfind("\\") == 0:
            return self._global(span, written, f"{GLOBAL_FUNCTIONS}.{written[1:].lower()}")
        if "\\" in written.lstrip("\\"):
            qualified = self.qualified(written)
        else:
            qualified = self._aliases.get((True, written.lower()), written.lstrip("\\"))
        return self._global(span, written, _function_key(qualified))

    def class_named(self, span: Span, written: str) -> ir.Expr:
        if written.lower() in ("self", "static") and self.classes:
            return self.classes[-1]
        return self._global(span, written, _class_key(self.qualified(written)))

    def controller_named(self, span: Span, written: str) -> ir.Expr:
        """A class that a framework looks for in a namespace of its own choice."""
        word = written.rpartition("\\")[2]
        return self._global(span, word, f"*.{word}")

    def constant_named(self, span: Span, written: str) -> ir.Expr:
        self.scope.mentions.add(word := written.rpartition("\\")[2])
        return ir.Local(span, word)

    def offer(self, definition: ir.Function) -> None:
        """Makes a function or a class known to this file and the others."""
        is_function, define = definition.kind is ir.Kind.FUNCTION, ir.Define(definition.span, definition)
        self.module.imports.setdefault(declared_as(definition.name, is_function), define)
        qualified = f"{self.namespace}\\{definition.name}".lstrip("\\")
        for key in (
            (_function_key(qualified), _function_key(definition.name)) if is_function else [_class_key(qualified)]
        ):
            self._declared.setdefault(key, define)

    def link_own_names(self) -> None:
        imports = self.module.imports
        for word, imported in imports.items():
            if isinstance(imported, ir.Import) and imported.module in self._declared:
                imports[word] = self._declared[imported.module]

    def _global(self, span: Span, written: str, key: str) -> ir.Expr:
        word, imported = written.rpartition("\\")[2], ir.Import(span, key)
        self.scope.mentions.update((word, key.rpartition(".")[2]))
        self.module.dependencies.add(key)
        known = self.module.imports.setdefault(word, imported)
        return ir.Local(span, word) if isinstance(known, ir.Import) and known.module == key else imported

    def qualified(self, written: str) -> str:
        if written.startswith("\\"):
            return written[1:]
        first, separator, rest = written.partition("\\")
        start = self.namespace if first.lower() == "namespace" else self._aliases.get((False, first.lower()))
        return (f"{self.namespace}\\{written}" if start is None else start + separator + rest).lstrip("\\")

    def _on_namespace_definition(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        self.namespace, self._aliases = text(name) if name else "", {}
        if body := node.child_by_field_name("body"):
            self.statements(body)

    def _on_namespace_use_declaration(self, node: Node) -> None:
        group, prefix = node.child_by_field_name("body"), child(node, "namespace_name")
        for clause in (each for each in parts(group or node) if each.type == "namespace_use_clause"):
            name = (f"{text(prefix)}\\{text(parts(clause)[0])}" if prefix else text(parts(clause)[0])).lstrip("\\")
            alias = clause.child_by_field_name("alias")
            is_function = bool(child(clause, "function") or child(node, "function"))
            self._aliases[is_function, (text(alias) if alias else name.rpartition("\\")[2]).lower()] = name


def _function_key(qualified: str) -> str:
    return qualified.replace("\\", ".") + "()" if "\\" in qualified else f"builtins.{qualified.lower()}"


def _class_key(qualified: str) -> str:
    return qualified.replace("\\", ".") if "\\" in qualified else f"php.{qualified.lower()}"
