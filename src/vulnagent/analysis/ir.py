"""The intermediate representation that every language lowers to.

A function is a graph of blocks; a block is a list of expression trees and one exit.
Nodes compare by identity, and nothing changes them after lowering.

Code that manages its own memory (`Module.typed`) gives every expression a type, and keeps to a stricter form:

- Only a root has an effect: it is a `Call`, an `Assign` of a `Call` or of a pure expression, DECLARE or EXPIRE.
  AND, OR and `Choice` become branches, and inner calls and assignments go through temporaries.
- A *place* is a `Local`, a `Global`, an `Attribute` of a record or an `Item` of a pointer or an array. `*p` is `p[0]`,
  `p->f` is `p[0].f`, and `p + i` is the ADDRESS of `p[i]`. A reference is a pointer.
- The value of an array, a record or a text `Constant` is its address. To assign or pass a record, or to assign an
  array, copies it. A `Collection` is an initialiser: its keys are indices or member names, and the rest is zero.
- Every change of a number's type is a CONVERT, and an operation has the type that it is carried out in.
- A function's name is a `Define` if the tree has its body, and else an `Import` from the linker's prelude.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Literal

from vulnagent.analysis.dialect import Dialect
from vulnagent.analysis.types import UNKNOWN_TYPE, Type
from vulnagent.core.source import SourceFile, Span

Scalar = str | int | float | bool | None
Spread = Literal["", "*", "**"]
"""`*` unpacks a sequence in place, `**` a mapping."""


class Op(StrEnum):
    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "*"
    DIVIDE = "/"
    FLOOR_DIVIDE = "//"
    MODULO = "%"
    """On text, printf-style formatting."""
    POWER = "**"
    BIT_AND = "&"
    BIT_OR = "|"
    BIT_XOR = "^"
    SHIFT_LEFT = "<<"
    SHIFT_RIGHT = ">>"
    EQUAL = "=="
    LESS = "<"
    LESS_OR_EQUAL = "<="
    IS = "is"
    IN = "in"
    NOT = "not"
    AND = "and"
    OR = "or"
    """AND and OR short-circuit and give one of their two operands."""
    CONCAT = "concat"
    """The operands as text, joined."""
    SLICE = "slice"
    """Sequence, start, stop, step; a missing bound is the constant None."""
    FILLED = "filled"
    """Whether the operand has an element."""
    MORE = "more"
    """Whether a loop over the operand goes round again."""
    EACH = "each"
    """Any one element of the operand."""
    ENTER = "enter"
    EXIT = "exit"
    """ENTER and EXIT bracket a scope that manages a resource."""
    YIELD = "yield"
    CAUGHT = "caught"
    """The operand, which describes an exception, with whatever the program put in the one being handled."""
    THEN = "then"
    """Evaluates the operands in order and gives the last."""
    EITHER = "either"
    """Any one of the operands, as with the overloads of a name or the options of a type."""
    AS = "as"
    """A value, and the type that it is declared or cast to have. That is written like a parameter's annotation."""
    RESULT = "result"
    """A call's value, and a position among its several results. Our functions return a tuple, a library the first."""
    ADDRESS = "address"
    """Of a place."""
    CONVERT = "convert"
    """The operand as the operation's type, by the language's own rules."""
    CAST = "cast"
    """Likewise, because the program asks for it."""
    DECLARE = "declare"
    """A `Local` begins to live, with no value. A second operand is its size in bytes, if its type has none."""
    EXPIRE = "expire"
    """An inner scope ends, and with it a `Local` that may be pointed to."""
    UNKNOWN = "unknown"
    """Some value that may depend on the operands."""


@dataclass(slots=True, eq=False)
class Expr:
    span: Span
    type: Type = field(default=UNKNOWN_TYPE, kw_only=True, repr=False)


@dataclass(slots=True, eq=False)
class Constant(Expr):
    value: Scalar


@dataclass(slots=True, eq=False)
class Local(Expr):
    """One of the function's `variables`, or else a name of its module. Temporaries hold a `%`."""

    name: str


@dataclass(slots=True, eq=False)
class Variable:
    """Storage that lasts as long as the program. There is one object for it, however many files name it."""

    name: str
    type: Type
    module: Module | None = field(default=None, repr=False)
    """The file that defines it. None for a name from outside the tree, whose value is unknown."""
    span: Span = (0, 0)
    initial: Expr | None = field(default=None, repr=False)
    """A pure expression. Without one, a variable that the tree defines starts as zero."""
    constant: bool = False
    volatile: bool = False


@dataclass(slots=True, eq=False)
class Global(Expr):
    variable: Variable


@dataclass(slots=True, eq=False)
class Import(Expr):
    """A module of the project if the language's linker finds one, else a library."""

    module: str
    through: tuple[str, ...] = ()
    """If the module defines one of these variables, the first such is what the import gives."""


@dataclass(slots=True, eq=False)
class Attribute(Expr):
    base: Expr
    name: str


@dataclass(slots=True, eq=False)
class Item(Expr):
    base: Expr
    key: Expr


@dataclass(slots=True, eq=False)
class Argument:
    value: Expr
    name: str | None = None
    spread: Spread = ""


@dataclass(slots=True, eq=False)
class Call(Expr):
    callee: Expr
    arguments: tuple[Argument, ...] = ()
    decorates: bool = False
    """The only argument is a definition, which the callee wraps or registers."""


@dataclass(slots=True, eq=False)
class Operation(Expr):
    op: Op
    operands: tuple[Expr, ...] = ()


@dataclass(slots=True, eq=False)
class Choice(Expr):
    test: Expr
    then: Expr
    otherwise: Expr | None
    """None when a failed test gives no value at all, as in a comprehension's filter."""


@dataclass(slots=True, eq=False)
class Element:
    value: Expr
    key: Expr | None = None
    spread: Spread = ""


@dataclass(slots=True, eq=False)
class Collection(Expr):
    kind: Literal["list", "tuple", "set", "map"]
    elements: tuple[Element, ...] = ()
    repeats: bool = False
    """The elements stand for any number of their like, as in a comprehension."""


@dataclass(slots=True, eq=False)
class Assign(Expr):
    target: Expr
    """A Local, Global, Attribute or Item."""
    value: Expr
    updates: bool = False
    """The value is an Operation whose first operand is the target, as in `n += 1`."""


@dataclass(slots=True, eq=False)
class Define(Expr):
    """Makes a function or a class, which captures the variables that it names."""

    definition: Function


@dataclass(slots=True, eq=False)
class Jump:
    target: int


@dataclass(slots=True, eq=False)
class Branch:
    test: Expr
    then: int
    otherwise: int


@dataclass(slots=True, eq=False)
class Return:
    span: Span
    value: Expr | None = None


@dataclass(slots=True, eq=False)
class Raise:
    span: Span
    value: Expr | None = None


Exit = Jump | Branch | Return | Raise


@dataclass(slots=True, eq=False)
class Block:
    exit: Exit
    body: list[Expr] = field(default_factory=list)
    handler: int | None = None
    """Where an exception raised in this block goes."""
    scopes: tuple[Expr, ...] = ()
    """The managed resources, such as locks, that are held here."""


@dataclass(slots=True, eq=False)
class Parameter:
    span: Span
    name: str
    spread: Spread = ""
    keyword_only: bool = False
    default: Expr | None = None
    annotation: Expr | None = None
    """Like the default, it is evaluated with only the module's names in scope."""
    type: Type = UNKNOWN_TYPE
    by_reference: bool = False
    """What the function leaves in it is stored in the caller's place."""


class Kind(Enum):
    MODULE = "module"
    CLASS = "class"
    """A class is its body: the variables that it leaves behind are the members."""
    FUNCTION = "function"
    METHOD = "method"
    """Its first parameter is the instance."""
    CLASS_METHOD = "class method"
    PROPERTY = "property"
    TEMPLATE = "template"
    """Its parameters are a map of variables, and whether output is escaped."""


@dataclass(slots=True, eq=False)
class Function:
    name: str
    kind: Kind
    span: Span
    module: Module = field(repr=False)
    parent: Function | None = field(default=None, repr=False)
    parameters: tuple[Parameter, ...] = ()
    graph: list[Block] | Callable[[], None] = field(default_factory=list, repr=False)
    """Its blocks, or a function that lowers the body and puts them here."""
    variables: frozenset[str] = field(default=frozenset(), repr=False)
    """The names that are not the module's: its own, and those that it captures. Set with the blocks."""
    captures: tuple[str, ...] = ()
    """Variables of enclosing functions that it, or a definition inside it, uses."""
    returns: Expr | None = None
    """The declared type of the result."""
    bases: tuple[Expr, ...] = ()
    declared: dict[str, Expr] = field(default_factory=dict, repr=False)
    """A class's fields that have a declared type, in order."""
    hidden: frozenset[str] = field(default=frozenset(), repr=False)
    """Those of them that binding and encoding leave out."""
    mentions: frozenset[str] = field(default=frozenset(), repr=False)
    """At least the attributes, globals, imports, keywords and short texts that it uses."""
    stores: frozenset[str] = field(default=frozenset(), repr=False)
    """The names of the attributes that it assigns."""
    rebinds: frozenset[str] = field(default=frozenset(), repr=False)
    """The module's variables and the captured ones that it assigns."""
    private: bool = False
    """The language lets no code outside its file or class call it by name."""
    never_returns: bool = False
    """It is declared so."""
    failure: Exception | None = field(default=None, repr=False)
    """Why its body could not be lowered late."""
    abstract: bool = False
    """It has no body. A call reaches what implements it, or else is an unknown call."""
    structural: bool = False
    """A class that every class with its methods is one of."""
    reopens: bool = False
    """A class that only adds members to its first base, which is declared elsewhere."""

    @property
    def blocks(self) -> list[Block]:
        """Numbered so that only a loop jumps backwards. The first is the entry."""
        if isinstance(graph := self.graph, list):
            return graph
        try:
            graph()
        except Exception as error:  # whoever asked first, it is the solver that reports it
            unknown = Operation(self.span, Op.UNKNOWN)
            self.graph, self.failure = [Block(Return(self.span, unknown))], error.with_traceback(None)
        return self.blocks

    @property
    def qualified_name(self) -> str:
        if self.parent is None or self.parent.kind is Kind.MODULE:
            return self.name
        return f"{self.parent.qualified_name}.{self.name}"


@dataclass(frozen=True, slots=True)
class Suppression:
    """A comment that silences some rules for one statement."""

    span: Span
    rules: tuple[str, ...]
    reason: str


@dataclass(slots=True, eq=False)
class Module:
    source: SourceFile
    language: str
    functions: list[Function] = field(default_factory=list, repr=False)
    """The module's own body first, then every definition in it."""
    imports: dict[str, Expr] = field(default_factory=dict, repr=False)
    """Names that stand for something imported, and for nothing else."""
    wildcards: list[Import] = field(default_factory=list, repr=False)
    """Modules whose names are all imported."""
    dependencies: set[str] = field(default_factory=set, repr=False)
    """Every module that it imports anywhere."""
    suppressions: list[Suppression] = field(default_factory=list, repr=False)
    warnings: list[str] = field(default_factory=list, repr=False)
    dialect: Dialect = field(default=Dialect(), repr=False)
    typed: bool = False
    """Its code manages its own memory, and is in the stricter form."""
    globals: list[Variable] = field(default_factory=list, repr=False)
    """Those that it defines."""
    expansions: set[Span] = field(default_factory=set, repr=False)
    """The uses of macros. Code that a macro's body supplies has the span of the whole use."""
    is_model: bool = False
    """It is our description of a library, and no part of the scanned tree."""
    _in_order: list[Function] = field(default_factory=list, repr=False)

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def body(self) -> Function:
        return self.functions[0]

    def function_at(self, span: Span) -> Function:
        """The innermost one in which the span starts."""
        if len(self._in_order) != len(self.functions):
            self._in_order = sorted(self.functions, key=lambda function: function.span[0])
        found: Function | None = self._in_order[bisect_right(self._in_order, span[0], key=lambda f: f.span[0]) - 1]
        while found and not (found.module is self and found.span[0] <= span[0] < found.span[1]):
            found = found.parent
        return found or self.body


def children(expr: Expr) -> tuple[Expr, ...]:
    match expr:
        case Attribute():
            return (expr.base,)
        case Call():
            return (expr.callee, *(argument.value for argument in expr.arguments))
        case Operation():
            return expr.operands
        case Assign():
            return (expr.value, expr.target)
        case Item():
            return (expr.base, expr.key)
        case Choice():
            return (expr.test, expr.then, expr.otherwise) if expr.otherwise else (expr.test, expr.then)
        case Collection():
            return tuple(part for e in expr.elements for part in (e.key, e.value) if part)
    return ()


def walk(expr: Expr) -> Iterator[Expr]:
    """The expression and all that is inside it, but not the bodies of definitions."""
    pending = [expr]
    while pending:
        yield (node := pending.pop())
        pending.extend(reversed(children(node)))


def roots(block: Block) -> list[Expr]:
    """The block's expression trees in the order they run, its exit's included."""
    if isinstance(block.exit, Jump):
        return block.body
    last = block.exit.test if isinstance(block.exit, Branch) else block.exit.value
    return [*block.body, last] if last else block.body


def expressions(function: Function) -> Iterator[Expr]:
    for block in function.blocks:
        for root in roots(block):
            yield from walk(root)
