"""Keeps input out of a page's markup, and out of a template's source."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

from vulnagent.analysis.claim import Claim
from vulnagent.workflows.fix.patch import Proposal
from vulnagent.workflows.fix.pieces import Piece, Unclear, as_text, as_value, is_constant, pieces_of, written
from vulnagent.workflows.fix.source import Edit, Source, edited

_TAG = re.compile(r"</?[a-zA-Z!]")
_ESCAPED = re.compile(r"([\w.]*(escape|quote|quote_plus|url_for|reverse|clean)|int|float|len)\(")
_RESPONSE = re.compile(r"(?i)(response|markup|mark_safe|\.write)$")
_HOW = "escaping"


def escape(claim: Claim, source: Source) -> Iterator[Proposal]:
    """Where the input first meets markup. Any later, the markup would be escaped with it."""
    for site in (*(site for site, _ in claim.steps), claim.site):
        home = source if site.function.module is source.module else Source.of(site.function.module, source.neighbours)
        statement = home and home.statement_at(site.span)
        if not (home and isinstance(statement, ast.Return | ast.Assign | ast.AugAssign | ast.Expr)):
            continue
        with suppress(Unclear):
            texts = [node for node in _built_texts(statement) if site is claim.site or _has_markup(node)]
            texts = texts or (_whole_page(statement) if site is claim.site else [])
            if texts and (edits := _escaped(home, texts)):
                yield home.proposal(_HOW, edits)
        if any(map(_has_markup, _built_texts(statement))):
            return


def _whole_page(statement: ast.Return | ast.Assign | ast.AugAssign | ast.Expr) -> list[ast.expr]:
    """Input that is the response, with no markup round it."""
    value = statement.value
    if isinstance(value, ast.Call) and _RESPONSE.search(ast.unparse(value.func)):
        return value.args[:1]
    is_input = isinstance(value, ast.Name | ast.Subscript) or (value and ast.unparse(value).startswith("request."))
    return [value] if value and is_input and isinstance(statement, ast.Return) else []


def _built_texts(node: ast.AST) -> Iterator[ast.expr]:
    is_format = isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "format"
    if isinstance(node, ast.expr) and (isinstance(node, ast.JoinedStr | ast.BinOp) or is_format):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from _built_texts(child)


def _has_markup(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Constant) and _TAG.search(str(each.value)) for each in ast.walk(node))


def _escaped(source: Source, texts: list[ast.expr]) -> list[Edit]:
    function, imports = source.need("html", "escape")
    edits: list[Edit] = []
    for text in texts:
        old = pieces_of(text)
        new = [
            ast.Name(f"{function}({as_text([each], source.parents)})") if _is_plain(each, text, source) else each
            for each in old
        ]
        if new != old:
            edits.append((source.span(text), as_value(new)))
    return edits and [*imports, *edits]


def _is_plain(piece: Piece, near: ast.expr, source: Source) -> bool:
    """It is no markup, as far as this file shows."""
    if isinstance(piece, str) or is_constant(piece) or _has_markup(piece) or _ESCAPED.match(ast.unparse(piece)):
        return False
    for node in ast.walk(piece):
        name = getattr(node, "id", None) or getattr(node, "attr", "")
        statements = (
            source.statement_at(source.span(use)) for use in source.uses(name, near) if use.lineno < near.lineno
        )
        setters = (each for each in statements if isinstance(each, ast.Assign | ast.AugAssign | ast.Expr))
        if any(re.match(rf"{name}\b", source.text(each)) and _has_markup(each) for each in setters):
            return False
        definitions = (
            each for each in ast.walk(source.tree) if isinstance(each, ast.FunctionDef) and each.name == name
        )
        if isinstance(source.parents.get(node), ast.Call) and (
            name.startswith("render") or any(map(_has_markup, definitions))
        ):
            return False
    return True


def escape_in_template(claim: Claim) -> Iterator[Proposal]:
    module, (start, end) = claim.site.function.module, claim.site.span
    data = module.source.data
    first, last = data.rfind(b"{{", 0, start + 2), data.find(b"}}", max(end - 2, start))
    if first < 0 or last < 0 or b"}}" in data[first:start]:
        return
    tag = data[first:last].decode()
    bare = re.sub(r"\s*\|\s*safe\b", "", tag)
    if bare != tag:
        yield edited(module, _HOW, [((first, last), bare)])
    if parts := re.fullmatch(r"(?s)(\{\{[-+]?\s*[\w.|\[\]'\"()]+)(\s*-?)", bare):
        yield edited(module, _HOW, [((first, last), f"{parts[1]}|escape{parts[2]}")])


def pass_as_variables(claim: Claim, source: Source) -> Iterator[Proposal]:
    call = source.call_at(claim.site.span)
    if not (call and len(call.args) == 1 and source.dotted(call.func) == "flask.render_template_string"):
        return
    template = call.args[0]
    if isinstance(template, ast.Name):
        statements = source.assignments(template) or []
        if len(statements) != 1 or len(source.uses(template.id, template)) > 2:
            return
        template = statements[0].value
    with suppress(Unclear):
        taken, variables = {keyword.arg for keyword in call.keywords}, dict[str, str]()
        new: list[Piece] = []
        pieces = pieces_of(template)
        for piece in pieces:
            if isinstance(piece, str) or not _is_plain(piece, template, source):
                new.append(piece)
                continue
            before = "".join(each for each in new if isinstance(each, str))
            if len(pieces) == 1 or re.search(r"\{[{%](?!.*[}%]\})", before, re.DOTALL):
                return  # input is meant to be a template, or part of a tag
            name = piece.id if isinstance(piece, ast.Name) and piece.id not in taken else f"value{len(variables) + 1}"
            variables[name] = as_value([piece])
            new.append(f"{{{{ {name} }}}}")
        arguments = [source.text(call.args[0]) if template is not call.args[0] else written(new)]
        arguments += [*map(source.text, call.keywords), *(f"{name}={value}" for name, value in variables.items())]
        edits = [(source.span(call), f"{source.text(call.func)}({', '.join(arguments)})")]
        edits += [] if template is call.args[0] else [(source.span(template), written(new))]
        yield source.proposal("template variables", edits)
