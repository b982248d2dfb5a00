"""Loads C and C++ for the tests, prints what it lowers to, and checks that against the strict form in `ir.py`."""

from collections.abc import Iterator
from pathlib import Path

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.analysis.program import Program
from vulnagent.analysis.types import Sort, Type
from vulnagent.core.settings import Settings
from vulnagent.knowledge.shelf import Shelf
from vulnagent.languages import loading
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.workspace.discovery import discover

PLACES = (ir.Local, ir.Global, ir.Attribute, ir.Item)
_SAME_TYPED = {Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE, Op.MODULO, Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR}
_TESTS = {Op.EQUAL, Op.LESS, Op.LESS_OR_EQUAL}
_PURE = _SAME_TYPED | _TESTS | {Op.SHIFT_LEFT, Op.SHIFT_RIGHT, Op.NOT, Op.ADDRESS, Op.CONVERT, Op.CAST, Op.UNKNOWN}


def load(root: Path, files: dict[str, str], only: str = "") -> Program:
    for path, code in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(code)
    workspace = discover([root / only], Settings(), SUFFIXES)
    program, failed = loading.load(workspace, Shelf(), 1, lambda done, total: None)
    assert not failed
    for function in with_callees(program.functions):
        assert not list(violations(function)), function.qualified_name
    lost = [each for module in program.modules.values() for each in module.warnings if "not analysed" in each]
    assert not lost, lost
    return program


def with_callees(functions: list[ir.Function]) -> list[ir.Function]:
    found, seen = list(functions), set(functions)
    for function in found:
        for expr in ir.expressions(function):
            if isinstance(expr, ir.Define) and expr.definition not in seen:
                seen.add(expr.definition)
                found.append(expr.definition)
    return found


def named(program: Program, name: str) -> ir.Function:
    return next(function for function in program.functions if function.qualified_name == name)


def violations(function: ir.Function) -> Iterator[str]:
    for block in function.blocks:
        for root in ir.roots(block):
            pure: tuple[ir.Expr, ...] = (root,)
            if root in block.body:
                pure = ir.children(root)
                if isinstance(root, ir.Assign):
                    pure = (
                        root.target,
                        *(ir.children(root.value) if isinstance(root.value, ir.Call) else [root.value]),
                    )
                    if not isinstance(root.target, PLACES) or _differ(root.target.type, root.value.type):
                        yield f"bad assignment: {show(root)}"
                elif not isinstance(root, ir.Call) and getattr(root, "op", None) not in (Op.DECLARE, Op.EXPIRE):
                    yield f"no effect: {show(root)}"
            for expr in (inner for part in pure for inner in ir.walk(part)):
                if problem := _problem(expr, function):
                    yield f"{problem}: {show(root)}"


def _problem(expr: ir.Expr, function: ir.Function) -> str:
    if not 0 <= expr.span[0] <= expr.span[1] <= len(function.module.source.data):
        return "a span outside the file"
    match expr:
        case ir.Call() | ir.Assign() | ir.Choice():
            return "an inner effect"
        case ir.Local() if expr.name not in function.variables:
            return "an unlisted variable"
        case ir.Operation() if expr.op not in _PURE:
            return "an operation of another language"
        case ir.Operation(op=Op.ADDRESS) if not isinstance(expr.operands[0], PLACES):
            return "the address of a value"
        case ir.Operation() if expr.op in _SAME_TYPED and any(_differ(expr.type, each.type) for each in expr.operands):
            return "an unconverted operand"
        case ir.Operation() if expr.op in _TESTS and _differ(*(each.type for each in expr.operands)):
            return "an unconverted comparison"
    return ""


def _differ(first: Type, second: Type) -> bool:
    numbers = {first.sort, second.sort} <= {Sort.INTEGER, Sort.REAL}
    return numbers and (first.sort, first.size, first.signed) != (second.sort, second.size, second.signed)


def show(expr: ir.Expr) -> str:
    """Temporaries are all spelt `%`. `@` marks a global, and `!` a function from outside the tree."""
    inner = [show(child) for child in ir.children(expr)]
    match expr:
        case ir.Constant():
            return repr(expr.value)
        case ir.Local():
            return "%" if expr.name[1:].isdigit() and expr.name[0] == "%" else expr.name
        case ir.Global():
            return "@" + expr.variable.name
        case ir.Import():
            return "!" + expr.module
        case ir.Define():
            return expr.definition.qualified_name
        case ir.Attribute():
            return f"{inner[0]}.{expr.name}"
        case ir.Item():
            return f"{inner[0]}[{inner[1]}]"
        case ir.Call():
            return f"{inner[0]}({', '.join(inner[1:])})"
        case ir.Assign():
            return f"{inner[1]} {':=' if expr.updates else '='} {inner[0]}"
        case ir.Collection():
            return "{" + ", ".join(f"{key}: {value}" for key, value in zip(inner[::2], inner[1::2], strict=True)) + "}"
        case ir.Operation(op=Op.ADDRESS):
            return "&" + inner[0]
        case ir.Operation(op=Op.CONVERT | Op.CAST):
            return f"{expr.op}<{expr.type.name}>({inner[0]})"
        case ir.Operation() if len(inner) == 2 and not expr.op.isalpha():
            return f"({inner[0]} {expr.op} {inner[1]})"
        case ir.Operation():
            return f"{expr.op}({', '.join(inner)})"
    raise AssertionError(expr)


def trace(function: ir.Function, *choices: bool) -> list[str]:
    """What runs when the branches go as given. It stops at the first branch for which no choice is left."""
    lines, remaining, block = [], list(choices), function.blocks[0]
    while True:
        lines += [line for root in block.body if not (line := show(root)).startswith("declare(")]
        exit = block.exit
        if isinstance(exit, ir.Jump):
            block = function.blocks[exit.target]
        elif isinstance(exit, ir.Branch):
            lines.append(f"if {show(exit.test)}")
            if not remaining:
                return lines
            block = function.blocks[exit.then if remaining.pop(0) else exit.otherwise]
        else:
            return [*lines, f"{type(exit).__name__.lower()} {show(exit.value) if exit.value else ''}".strip()]
