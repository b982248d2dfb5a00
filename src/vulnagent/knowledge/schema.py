"""The format of library and weakness files. docs/libraries.md explains it with examples."""

from __future__ import annotations

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from vulnagent.core.finding import Severity

Scalar = bool | int | float | str | None

_OPERAND = re.compile(r"(self|@[\w.]+|\*\*|\*|\.\.\.|\d+\+|\w+(\|\w+)*)(#\w+|\[[^\]]+\])*")


def _check_operand(text: str) -> str:
    if not _OPERAND.fullmatch(text):
        raise ValueError(f"{text!r} names no argument; write for example 0|url, self or 1+")
    return text


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


_OneOrMany = BeforeValidator(_listed)

Operand = Annotated[str, BeforeValidator(str), AfterValidator(_check_operand)]
"""A part of a call.

`0|url` is the first positional argument or the keyword `url`; `self` the receiver; `1+` the positional
arguments from the second on; `*` all arguments; `**` the named ones; `...` a mapping that is unpacked into
the call; `@name` a project-wide setting that some `set` stored. Selectors may follow: `[0]` or `[key]` one
element, `[1+]` the later elements, `[keys]` a mapping's keys, `[top]` the value without what it contains,
`[any key]` or `[any value]` one of a mapping's, `[()]` what a function returns,
`#name` what a `keep` or `set` stored on the value.
"""
Operands = Annotated[tuple[Operand, ...], _OneOrMany]
Names = Annotated[tuple[str, ...], _OneOrMany]
"""Dotted names. `a.{b,c}` stands for `a.b` and `a.c`."""

SourceKind = Literal["remote", "local", "library", "stored", "identity", "password", "secret", "error"]
"""The first three are input, by threat model. `stored` is read from a database; `identity` is who the caller
has proved to be; `error` is an exception's text or a stack trace."""

Mark = Literal[
    "structured",  # it may be a map or a list
    "resolved",  # it is a normalised path
    "relative",  # it is the way from one folder to a path, which starts with `..` if it leads out
    "ancestor",  # it is a folder that a path lies in
    "common-start",  # it is the text that two paths start with, which may end inside a name
    "address",  # it is one of the addresses that a host's name stands for
    "signed",  # it is a keyed digest, so one that matches was made by whoever has the key
    "code-point",  # it is the number of one character
    "host",  # it is a URL's host
    "indirect",  # input only chose it, as with a named file's content
    "decoded",  # it was decoded, which undoes earlier checks
    "prefixed",  # fixed text comes before it
    "cookie",  # it came in a cookie
    "route",  # it is the request's path, which a route with no variables fixes
    "variable",  # it is one of a route's variables, which the route's pattern may limit
    "member",  # it is the name of an archive's member
    "trace",  # it is a whole stack trace
    "record",  # it was read from a database, and may be a whole record
    "browser",  # it was read by a script in the page, and never by the server
    "html-escaped",  # which is no defence in a script, a bare attribute or the start of a link
    "shell-quoted",  # which is no defence between quotes
    "sql-escaped",  # which is a defence only between quotes
    "tags-escaped",  # which leaves quotes alone, and so is a defence only between tags
    "quotes-escaped",  # which leaves apostrophes alone, and so is no defence between them
    "json-escaped",  # which is no defence in markup, outside a script
    "upload",  # it is the name that a file was uploaded under
]
"""What is known of a flowing value."""

Role = Literal[
    "authenticates",  # as a decorator, base class, dependency or call, it turns away an unknown caller
    "authorises",  # likewise, a caller who lacks a right
    "public",  # declares that a route is open on purpose
    "csrf-exempt",
    "verifies",  # checks a password, signature, token or certificate, and raises or returns false
    "rejects",  # ends the request with an error
    "writes",  # changes a database or a file
    "probes",  # asks whether a file exists or may be used; the path is the first argument, else the receiver
    "opens",  # opens, creates, changes or removes the file that it is given in the same way
    "closes",  # its receiver may not be used afterwards
    "uses",  # fails if its receiver is closed
    "locks",  # is, or takes, a lock or a transaction
    "spawns",  # runs a function that it is given on another thread
    "harmless",  # a hash or a random number that is passed here protects nothing
]

Effect = Literal[
    "append", "extend", "insert", "pop", "remove", "clear", "shuffle", "get", "put", "setdefault", "update", "keys",
    "values", "items", "copy", "list", "element", "map", "enumerate", "zip", "length", "text", "format", "join",
    "replace", "starts-with", "ends-with", "match", "search", "fullmatch", "substitute", "getattr", "setattr",
    "import", "namespace", "super", "isinstance", "partial", "first", "absorb", "never-returns", "same", "all",
    "any", "record", "reverse", "filter", "subset", "split", "translate", "findall", "contains-any", "write", "fill",
    "assign", "lookup", "has-own", "has-key", "bare-map", "bind", "assert", "reduce", "some", "every", "recover",
    "listen", "emit", "conform", "strip", "find", "words", "join-path", "join-below",
    "include", "view", "extract", "merge", "delimited",
    "listed", "choose", "require", "has", "refer", "class", "invoke", "share", "shared", "setting", "interpolate",
]  # fmt: skip
"""Behaviour that the engine carries out itself. `first` gives back its first argument; `absorb` adds the
arguments to the receiver's content; `never-returns` raises or exits."""


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True)


class Test(_Strict):
    """A test of one operand. All the parts that are given must hold. A bare scalar is short for `equals`."""

    equals: Annotated[tuple[Scalar, ...], _OneOrMany] = ()
    """It can be one of these constants."""
    given: bool | None = None
    truthy: bool | None = None
    """It can be true, or can be false. A missing argument is false, and an unknown value can be either."""
    matches: re.Pattern[str] | None = None
    """Its known text has a match. A NUL character stands for each unknown part."""
    is_: Names = Field((), alias="is")
    """It can be one of these library objects or types; `*` is a wildcard, and `project` is the tree's own."""
    contains: Annotated[tuple[Scalar, ...], _OneOrMany] = ()
    """It is a collection that holds one of these constants."""
    below: float | None = None
    approves: Names = ()
    """It is a function, or an object with a method of one of these names, that checks nothing and never says no."""
    code: re.Pattern[str] | None = None
    """It is an object of the project's own class, whose code has a match."""


def _as_test(value: object) -> object:
    return value if isinstance(value, dict | Test) else {"equals": value}


Conditions = dict[Operand, Annotated[Test, BeforeValidator(_as_test)]]


class Guard(_Strict):
    """A check whose outcome shows that a value is safe."""

    of: Operand = "0"
    passes: Literal[True, False, "returns"] = True
    """The result that means safe; `returns` for a check that raises."""
    clears: Names = ("all",)
    lacks: Names = ()
    """Text that the value then cannot hold. `^` in front means at its start."""
    needs: Mark | None = None


class Route(_Strict):
    """The call registers a request handler, or a class of them."""

    style: str
    handler: Operand | None = None
    """If it is not given or not passed, the result is a decorator for the handler."""
    chain: Operands = ()
    """In place of `handler`: the last of these is the handler, and the others are guards. Or each is a hook."""
    path: Operand | None = None
    subtree: bool = False
    """A path that ends in a slash also takes all that lies below it."""
    methods: Operand | None = None
    """Without it, a call named after an HTTP method registers that method."""
    guards: Operand | None = None
    """Checks that run before the handler."""
    hook: bool = False
    """It runs before or around other handlers of the same receiver, or on their errors."""


class Render(_Strict):
    """The call renders a template of the project. With no `variables` it is a decorator, and the decorated
    function's result holds them."""

    template: Operand
    variables: Operands = ()
    escapes: bool | Literal["by-extension"] = True
    suffixes: Names = ()
    """What is added to a name that has none."""
    escapes_if: Operand | None = None
    """When this is passed or set, it overrides `escapes`."""


class Callback(_Strict):
    """The call runs a function that it is given."""

    function: Operand
    arguments: Operands = ()
    spread: Operand | None = None
    """A sequence of further arguments."""
    keywords: Operand | None = None
    each: Operand | None = None
    """A collection whose elements are passed one at a time."""
    receives: Annotated[int, Field(ge=0, le=8)] | None = None
    """The position at which it is given the result that the row describes."""
    receiver: Operand | None = None


class Fixed(_Strict):
    constant: Scalar


Positions = Annotated[tuple[int, ...], _OneOrMany]


class Memory(_Strict):
    """What a call does in typed code. Arguments are named by their positions."""

    does: Literal[
        "allocate", "duplicate", "resize", "release", "open", "lock", "unlock", "reset-lock", "copy", "fill", "read",
        "write", "receive", "search", "index",
        "copy-text", "append-text", "receive-line", "receive-allocated", "input",
        "length", "find", "span", "compare", "token", "derive", "format", "scan", "parse", "number", "reorder",
        "magnitude", "root", "classify",
    ] | None = None  # fmt: skip
    to: int | None = None
    source: int | None = Field(default=None, alias="from")
    pattern: int | None = None
    """What is looked for, or compared with."""
    format: int | None = None
    count: Positions = ()
    """Their product, times `unit`, is a number of bytes."""
    unit: Annotated[int, Field(ge=1)] = 1
    family: str = ""
    """A resource must be released by a call of its own family. `stack` needs no release."""
    range: tuple[int, int] | None = None
    at_end: int | None = None
    """The result once the input has run out."""
    fails: bool = False
    """It can give null, or a negative count."""
    zeroed: bool = False
    terminates: bool = False
    """The count is the size of the whole buffer, and a terminator is always written."""
    any_of: bool = False
    """The pattern is a set of characters to stop at."""
    listed: bool = False
    """The values to format come in one list."""
    logs: bool = False
    arbitrary: bool = False
    """Every value in the range occurs."""
    texts: Positions = ()
    """Read up to a terminator."""
    uses: Positions = ()
    """Handles that must be open."""
    changes: Positions = ()
    """Written in ways that the row does not describe."""
    keeps: Positions = ()
    """The library takes these over."""


class Row(_Strict):
    """One fact about some calls or attributes. Every row that fits a call applies.

    `x[k]` is a call of `X.[]`, `x[k] = v` of `X.[]=`, and `x.a = v` of `X.a=`. A name that starts with `*.`
    is a method of a receiver of unknown type. A class and its instances have the same name.
    """

    call: Names = ()
    read: Names = ()
    when: Conditions = {}
    """All must hold."""
    unless: Conditions = {}
    """None may hold."""

    returns: str | None = None
    """The result's type. `self` is the receiver's; `owner` is the project class that `#owner` holds, which
    is set on whatever is reached through a class with a library base."""
    elements: str | None = None
    """The type of the result's elements, in the same terms."""
    flow: Literal["whole", "part", "none"] | None = None
    """How input in the arguments and the receiver reaches the result: as the same value in another form, as
    something derived from it, or not at all. The default is `none` if a row has a `sink` or `source`."""
    flow_from: Operands = ()
    """Limits `flow` to these."""
    source: SourceKind | None = None
    marks: Annotated[tuple[Mark, ...], _OneOrMany] = ()
    sanitises: Names = ()
    """Rule names, or `all`."""
    guard: Guard | None = None
    sink: dict[str, Operands] = {}
    """A rule name or a shared place (`response`, `log`, `storage`, `digest`), and what must not reach it."""
    needs: Mark | None = None
    without: Mark | None = None
    """`needs` and `without` narrow `sink` to values with, or without, a mark."""
    unencoded: bool = False
    """A redirect's target is sent with its backslashes, which a browser reads as slashes."""
    only: Annotated[tuple[SourceKind, ...], _OneOrMany] = ()
    """It narrows `sink` to these kinds of value."""
    entry: Operand | None = None
    """For a store of keys and values: the key that `source: stored` reads, or that a `storage` sink writes."""
    misuse: str | None = None
    """The rule that this call breaks by itself."""
    about: Operand = "0"
    """The argument whose text describes the call to the agents: its query, its pattern or its command."""
    constant: Scalar = None
    """The attribute's value or, for a `split` that takes none, its separator."""
    starts: str = ""
    """The result is a text that begins with this."""
    folds: bool | str = False
    """On constants, the result is that of Python's text method or built-in function of the same name, or of this."""
    operator: Literal["==", "<", "<=", "in", "not", "+", "%", "&", "[]", "[]=", "slice", "concat"] | None = None
    """The call means this, on its receiver and its arguments. `%` formats as `printf` does."""
    as_: Annotated[tuple[Fixed | Operand, ...], _OneOrMany] = Field((), alias="as")
    """The receiver and the arguments that `operator`, `folds` and `effect` work on, in place of the call's own."""
    note: str = ""
    """What is wrong or, for a sanitiser, what it does: a clause for the report."""
    keep: dict[str, Operand] = {}
    """Stored on the result, and handed on to every typed result of its methods."""
    set: dict[str, Operand] = {}
    """Stored on the receiver, or project-wide if the name starts with `@`."""
    roles: Annotated[tuple[Role, ...], _OneOrMany] = ()
    effect: Effect | None = None
    into: Operand | None = None
    """In place of the receiver: what `fill` gives the row's result, or what takes in the others for `absorb`."""
    keys: Literal[1, 2] = 1
    """For `get` and `put`: how many leading arguments make up the key."""
    route: Route | None = None
    render: Render | None = None
    callback: Callback | None = None
    memory: Memory | None = None

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if bool(self.call) == bool(self.read):
            raise ValueError("a row needs exactly one of `call` and `read`")
        return self


class Page(_Strict):
    """How a class of the framework renders its template."""

    name: str
    """The attribute that names the template."""
    variables: str
    """The method that returns its variables."""


class Style(_Strict):
    """How a framework calls its handlers, and how to recognise those that no call registers."""

    leading: Names = ()
    """The types of the first parameters, after the instance. `input` is plain input."""
    others: Literal["input", "path", "none"] = "none"
    """The other parameters: all are input, or those named in the route's path are (all, if it is unknown)."""
    structured: bool = False
    """Parameters of no declared scalar type may be maps or lists."""
    injectors: Names = ()
    """As a default or in an annotation, these fill a parameter with the result of the function they name."""
    responds: str | None = None
    """What a handler returns is passed to the rows of this name."""
    responds_if: dict[str, str] = {}
    """An annotation of the handler or its class, and the name that then takes the place of `responds`."""
    bases: Names = ()
    methods: Names = ()
    """The handlers in a class that has one of the `bases` or is registered. `*` is a wildcard."""
    template: Page | None = None
    """With this, the `methods` are steps of a view that the framework runs, and not routes of their own."""
    signature: Names = ()
    """A function is taken for a handler if its first parameters have these names (`a|b` for either)..."""
    imports: Names = ()
    """...and its module imports one of these, if any are given."""
    takes: Names = ()
    """In place of `signature`: it has a parameter that is declared to be one of these."""
    marks: Names = ()
    """A parameter that is declared with one of these is input, whatever `others` says."""
    supplied: Names = ()
    """One that is declared with one of these is not."""
    pages: bool = False
    """Each file that reads input is run as a handler."""


class Setting(_Strict):
    """A configuration name, as a variable, attribute, key or keyword, and a value that it must not have."""

    names: Names
    value: Annotated[Test, BeforeValidator(_as_test)]
    misuse: str
    note: str


class Library(_Strict):
    library: str
    language: str = "python"
    aliases: dict[str, str] = {}
    """Another name, and the name that the rows use. It covers the members too."""
    extends: dict[str, Names] = {}
    """A type, and the types whose members it also has."""
    applications: Names = ()
    """Types of which a program has one object, so that what is stored on it anywhere is seen everywhere."""
    styles: dict[str, Style] = {}
    settings: tuple[Setting, ...] = ()
    rows: tuple[Row, ...] = ()


class Weakness(_Strict):
    rule: str
    title: str
    cwe: int
    severity: Severity
    agent: Literal["security", "semantic", "logic"] = "security"
    what: str
    why: str
    advice: str
    advice_in: dict[str, str] = {}
    """By language, where `advice` would not fit."""
    language: Literal["python", "c", "javascript", "java", "go", "php"] = "python"
    """That of the two examples."""
    bad: str
    better: str
    reaches: str = ""
    """For a flow: what the value reaches, as a noun phrase."""
    sources: tuple[SourceKind, ...] = ()
    """The kinds of value that matter. Naming `remote` takes in all input of the threat model."""
    sinks: tuple[str, ...] = ()
    """Places that count besides the rule's own sinks."""
    any_value: bool = False
    """The flaw does not depend on the value's characters, so `all` does not clear it."""
    metacharacters: str = ""
    """A value that can hold none of these is safe."""
    safe_without: tuple[tuple[str, ...], ...] = ()
    """A value is safe if every string in one of these groups is known to be absent."""
