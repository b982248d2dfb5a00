"""Calls of functions. Some of PHP's own are syntax, write to their arguments, or take a function by its name."""

from __future__ import annotations

import re
from posixpath import dirname, normpath

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.php.calls import RECEIVER
from vulnagent.languages.php.output import Output
from vulnagent.languages.php.parsing import NAMES, called, given, plain_text, unwrapped
from vulnagent.languages.php.variables import SUPERGLOBALS

_LOCATION = re.compile(r"(?i)^\s*location\s*:\s*")
_AS_IN_WORDPRESS = re.compile(r"[a-z]+_(esc_(?:html|attr|url|js|textarea)|apply_filters?|do_action)")
"""Programs that descend from WordPress keep its functions, under a prefix of their own."""
_RUNS = (
    "array_map", "call_user_func", "call_user_func_array", "forward_static_call", "register_shutdown_function",
    "spl_autoload_register", "set_error_handler", "set_exception_handler",
)  # fmt: skip
_RUNS_SECOND = (
    "array_filter", "array_walk", "array_walk_recursive", "array_reduce", "usort", "uasort", "uksort", "map_deep",
    "preg_replace_callback", "add_action", "add_filter", "add_shortcode",
)  # fmt: skip
_CALLBACKS = {**dict.fromkeys(_RUNS, 0), **dict.fromkeys(_RUNS_SECOND, 1), "add_submenu_page": 5}
"""The position of the argument that is a function."""
_OUTPUTS = {"preg_match": 2, "preg_match_all": 2, "ereg": 2, "eregi": 2, "parse_str": 1, "mb_parse_str": 1}
"""The position of the argument that is given the result."""
_STATUSES = {"exec": 2, "system": 1, "passthru": 1, "preg_replace": 4, "str_replace": 3}
"""The position of one that is given a number."""


class Functions(Output):
    """`_call_f` lowers the calls of `f`, or gives None for one that needs nothing special."""

    def _function_call_expression(self, node: Node) -> ir.Expr:
        span, callee, name, operands = self.span(node), field(node, "function"), called(node), given(node)
        if callee.type not in NAMES:
            return self.call(
                node, self.callable_in(callee) or self.construct(span, "<callee>", self.expression(callee))
            )
        special = getattr(self, f"_call_{name}", None) if operands or name == "func_get_args" else None
        lowered: ir.Expr | None = special(node, *operands) if special else None
        if lowered:
            return lowered
        position = 4 if name.startswith("add_") and name.endswith("_page") else None
        position = _CALLBACKS.get(name, position)
        call = self.call(node, self.function_named(self.span(callee), text(callee)))
        if not isinstance(call, ir.Call) or not operands or len(call.arguments) != len(operands):
            return call
        if imitated := _AS_IN_WORDPRESS.fullmatch(name):
            model = "apply_filters" if imitated[1].startswith("apply") else imitated[1]
            return ir.Call(span, building.builtin(span, model), call.arguments)
        if position is not None and position < len(operands):
            argument = call.arguments[position]
            function = self.callable_in(operands[position]) if operands[position].named_child_count < 3 else None
            argument.value = function or self.construct(span, "<callee>", argument.value)
        if name.startswith("preg_") and name != "preg_quote":
            call.arguments[0].value = self.construct(span, "<pattern>", call.arguments[0].value)
        if len(operands) > _OUTPUTS.get(name, len(operands)):
            return self.assign(span, operands[_OUTPUTS[name]], call)
        if len(operands) > _STATUSES.get(name, len(operands)):
            return building.in_turn(span, [self.assign(span, operands[_STATUSES[name]], building.unknown(span)), call])
        return call

    def _include_expression(self, node: Node) -> ir.Expr:
        self.body.is_open = True
        return self.construct(self.span(node), "<include>", self.expression(parts(node)[0]))

    _include_once_expression = _require_expression = _require_once_expression = _include_expression

    def define(self, span: Span, name: str, value: ir.Expr) -> ir.Expr:
        """A constant is a variable of the page, with no `$`."""
        self.scope.mentions.add(name)
        return ir.Assign(span, self.scope.declare(name, span, whole_function=True), value)

    def _call_define(self, node: Node, name: Node, *value: Node) -> ir.Expr | None:
        written = plain_text(name)
        return self.define(self.span(node), written, self.expression(value[0])) if written and value else None

    def _call_empty(self, node: Node, value: Node, *_: Node) -> ir.Expr:
        return building.negation(self.span(node), self.expression(value))

    def _call_isset(self, node: Node, *values: Node) -> ir.Expr:
        span, tests = self.span(node), list[ir.Expr]()
        for value in values:
            place = self.expression(value)
            is_table = isinstance(place, ir.Item) and text(parts(value)[0]) not in SUPERGLOBALS
            if is_table and isinstance(place, ir.Item) and not isinstance(place.key, ir.Constant):
                tests.append(self._has_key(span, place.base, place.key))
            else:
                tests.append(self.construct(span, "isset", place))
        while len(tests) > 1:
            tests[-2:] = [building.binary(span, "&&", *tests[-2:])]
        return tests[0]

    def _has_key(self, span: Span, array: ir.Expr, key: ir.Expr) -> ir.Expr:
        return ir.Operation(span, Op.IN, (key, self.construct(span, "<keys>", array)))

    def _call_array_key_exists(self, node: Node, key: Node, *array: Node) -> ir.Expr | None:
        return self._has_key(self.span(node), self.expression(array[0]), self.key(key)) if array else None

    _call_key_exists = _call_array_key_exists

    def _call_strstr(self, node: Node, whole: Node, *sought: Node) -> ir.Expr | None:
        """Its result is true just where the text holds the other."""
        if len(sought) != 1 or whole.type not in ("variable_name", "subscript_expression") or not plain_text(sought[0]):
            return None
        span, operands = self.span(node), (self.expression(whole), self.expression(sought[0]))
        test = ir.Operation(span, Op.IN, operands[::-1])
        if called(node) == "strpbrk":
            test = ir.Operation(span, Op.IN, (building.either(span, _characters(span, sought[0])), operands[0]))
        found = ir.Operation(span, Op.CONCAT, (operands[1], self.construct(span, called(node), *operands)))
        return ir.Choice(span, test, found, ir.Constant(span, False))

    _call_stristr = _call_substr_count = _call_strpbrk = _call_strstr

    def _call_count(self, node: Node, array: Node, *_: Node) -> ir.Expr | None:
        """It is true just where the array or the text is."""
        if array.type != "variable_name":
            return None
        span = self.span(node)
        return ir.Choice(span, self.expression(array), self.construct(span, "<not zero>"), ir.Constant(span, 0))

    _call_sizeof = _call_strlen = _call_mb_strlen = _call_count

    def _call_in_array(self, node: Node, sought: Node, *array: Node) -> ir.Expr | None:
        """A path that has no segment `..` cannot climb."""
        if not (array and plain_text(sought) == ".." and called(array[0]) == "explode" and len(given(array[0])) == 2):
            return None
        return ir.Operation(self.span(node), Op.IN, (self.expression(sought), self.expression(given(array[0])[1])))

    def _call_compact(self, node: Node, *names: Node) -> ir.Expr:
        span, known = self.span(node), filter(None, map(plain_text, names))
        entries = (ir.Element(self.variable(span, f"${name}"), ir.Constant(span, name)) for name in known)
        return ir.Collection(span, "list", tuple(entries))

    def _call_extract(self, *_: Node) -> None:
        self.body.is_open = True

    def _call_parse_str(self, node: Node, query: Node, *into: Node) -> ir.Expr | None:
        if into:
            return None
        self.body.is_open, span = True, self.span(node)
        return self.construct(span, "extract", self.construct(span, "parse_str", self.expression(query)))

    def _call_func_get_args(self, node: Node) -> ir.Expr:
        span, parameters = self.span(node), self.scope.function.parameters
        written = (each for each in parameters if each.name.startswith(("$", "%")) and each.name != RECEIVER)
        return ir.Collection(span, "list", tuple(ir.Element(ir.Local(span, p.name), spread=p.spread) for p in written))

    def _call_array_push(self, node: Node, array: Node, *values: Node) -> ir.Expr:
        span = self.span(node)
        place = ir.Item(span, self.expression(array), building.unknown(span))
        return building.in_turn(span, [self.put(span, place, self.expression(value)) for value in values])

    _call_array_unshift = _call_array_push

    def _call_array_walk(self, node: Node, array: Node, *function: Node) -> ir.Expr | None:
        """A function that takes its element by reference replaces it."""
        if not function or function[0].type != "anonymous_function" or not text(parts(function[0])[0]).startswith("(&"):
            return None
        span, element = self.span(node), self.scope.temporary(self.span(node))
        taken = ir.Assign(span, element, ir.Operation(span, Op.EACH, (self.expression(array),)))
        changed = building.call(span, self.expression(function[0]), element)
        rebuilt = ir.Collection(span, "list", (ir.Element(element),), repeats=True)
        return building.in_turn(span, [taken, changed, self.assign(span, array, rebuilt)])

    _call_array_walk_recursive = _call_array_walk

    def _call_settype(self, node: Node, variable: Node, *kind: Node) -> ir.Expr | None:
        if not (kind and (plain_text(kind[0]) or "").startswith(("int", "float", "double", "bool"))):
            return None
        return self.assign(
            self.span(node), variable, self.construct(self.span(node), "intval", self.expression(variable))
        )

    def _call_mysqli_stmt_bind_result(self, node: Node, statement: Node, *into: Node) -> ir.Expr:
        span = self.span(node)
        row = self.construct(span, "mysqli_stmt_bind_result", self.expression(statement))
        return building.in_turn(span, [self.assign(span, each, row) for each in into])

    def _call_header(self, node: Node, line: Node, *_: Node) -> ir.Expr | None:
        """What fixes an address's host is the text before the input, less the header's name."""
        if not _LOCATION.match(text(line)[1:]):
            return None
        first, *rest = self.pieces(line)
        first = ir.Constant(first.span, _LOCATION.sub("", str(getattr(first, "value", ""))))
        return self.construct(self.span(node), "<redirect>", self.joined(self.span(line), [first, *rest]))

    def _call_printf(self, node: Node, *_: Node) -> ir.Expr:
        formatter = building.builtin(self.span(node), called(node).replace("printf", "sprintf"))
        return self.echo(node, [ir.Call(self.span(node), formatter, self.arguments(node))])

    _call_vprintf = _call_printf

    def _call_dirname(self, node: Node, path: Node, *levels: Node) -> ir.Expr | None:
        if "__" not in text(path) or "$" in text(path) or "function" in text(path):
            return None
        known, count = self.expression(path), text(levels[0]) if levels else "1"
        if not (
            isinstance(known, ir.Constant) and isinstance(known.value, str) and len(count) == 1 and count.isdecimal()
        ):
            return self.construct(self.span(node), "dirname", known)
        folder = normpath(known.value)
        for _ in range(int(count)):
            folder = dirname(folder)
        return ir.Constant(self.span(node), folder + "/" * (called(node) == "plugin_dir_path"))

    _call_plugin_dir_path = _call_dirname

    def _call___blade(self, node: Node, name: Node, *variables: Node) -> ir.Expr:
        """What the templates' rewriting makes of an `include`."""
        span = self.span(node)
        added = [self.construct(span, "<extract>", self.expression(unwrapped(each))) for each in variables]
        return building.in_turn(span, [*added, self.construct(span, f"<{called(node)[2:]}>", self.expression(name))])

    _call___twig = _call___blade


def _characters(span: Span, written: Node) -> list[ir.Expr]:
    return [ir.Constant(span, character) for character in plain_text(written) or ""]
