"""How filters and automatic escaping bear on what an output writes."""

from __future__ import annotations

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.templates.markup import Place
from vulnagent.languages.templates.scope import Scope, builtin, call_builtin

HELPERS = frozenset({
    "url_for", "url", "reverse_url", "static_url", "static", "csrf_token", "xsrf_form_html", "Markup",
    "escape", "xhtml_escape", "url_escape", "json_encode", "linkify", "len", "int", "float", "range", "str",
})  # fmt: skip
"""Functions that frameworks give to every template. They are modelled as filters."""

_MARK_SAFE = ("safe", "safeseq", "Markup", "n")
_ESCAPE_HTML = ("e", "escape", "forceescape", "force_escape", "xhtml_escape", "h")


def apply_filter(span: Span, name: str, arguments: list[ir.Argument]) -> ir.Call:
    return ir.Call(span, builtin(span, f"filters.{name}"), tuple(arguments))


def is_marked_safe(value: ir.Expr, scope: Scope) -> bool:
    """The mark survives the filters that follow it."""
    if applied := _outermost_filter(value):
        name, filtered = applied
        return name in _MARK_SAFE or is_marked_safe(filtered, scope)
    return isinstance(value, ir.Local) and value.name in scope.marked_safe


def output(span: Span, value: ir.Expr, place: Place, escapes: ir.Expr, scope: Scope) -> ir.Call:
    if place is Place.ORDINARY or _is_record_key(value):
        return call_builtin(span, Place.ORDINARY.value, _escaped(value, escapes, scope))
    return call_builtin(span, place.value, _without_html_escapes(value))


def _escaped(value: ir.Expr, escapes: ir.Expr, scope: Scope) -> ir.Expr:
    if isinstance(value, ir.Choice) and value.otherwise:
        then, otherwise = (_escaped(arm, escapes, scope) for arm in (value.then, value.otherwise))
        return ir.Choice(value.span, value.test, then, otherwise)
    if is_marked_safe(value, scope):
        return value
    escaped = call_builtin(value.span, "autoescape", value)
    if isinstance(escapes, ir.Constant):
        return escaped if escapes.value else value
    return ir.Choice(value.span, escapes, escaped, value)


def _without_html_escapes(value: ir.Expr) -> ir.Expr:
    while (applied := _outermost_filter(value)) and applied[0] in _ESCAPE_HTML + _MARK_SAFE:
        value = applied[1]
    return value


def _is_record_key(value: ir.Expr) -> bool:
    """`remove({{ book.id }})` writes a number, and is too common to doubt."""
    match value:
        case ir.Attribute(base=ir.Local() | ir.Item(), name=name):
            return name in ("id", "pk") or name.endswith("_id")
    return False


def _outermost_filter(value: ir.Expr) -> tuple[str, ir.Expr] | None:
    """Its name, and what it filters."""
    match value:
        case ir.Call(callee=ir.Attribute(base=ir.Attribute(base=ir.Import(), name="filters"), name=name)):
            return (name, value.arguments[0].value) if value.arguments else None
    return None
