"""Effects for a language whose files share variables, and whose arrays are lists and maps at once."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from vulnagent.analysis import text
from vulnagent.analysis.interpreter import containers, places, sharing
from vulnagent.analysis.interpreter.effects.registry import effect
from vulnagent.analysis.taint import merge
from vulnagent.analysis.values import ANY, HOLE, KEYS, NOTHING, UNKNOWN, Const, Text, Value, constant, join
from vulnagent.knowledge.schema import Row

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall

_DELIMITED = re.compile(r"(?s)\s*[^\w\s\\\0](.*)[^\w\s\\\0]([a-zA-Z]*)")
_CLASSES = {
    "[:alnum:]": "a-zA-Z0-9", "[:alpha:]": "a-zA-Z", "[:digit:]": "0-9", "[:xdigit:]": "a-fA-F0-9", "[:lower:]": "a-z",
    "[:upper:]": "A-Z", "[:space:]": r"\s", r"\p{L}": r"\w", r"\pL": r"\w", r"\p{N}": r"\d", r"\pN": r"\d",
    r"\z": r"\Z",
}  # fmt: skip


def _run_files(this: LibraryCall, row: Row, scope: dict[str, Value] | None) -> Value:
    frame, engine = this.frame, str(row.constant or "")
    if not frame.dialect.shares_variables:
        return UNKNOWN
    linker, importer = sharing.linker_of(frame), frame.function.module.path
    paths = [path for each in text.patterns(this.argument(0)) for path in linker.included(importer, each, engine)]
    modules = filter(None, map(frame.solver.program.module, dict.fromkeys(paths)))
    runs = [partial(sharing.include, frame, module.body, scope, this.node) for module in modules]
    is_sure = runs and HOLE not in "".join(text.patterns(this.argument(0))).lstrip(HOLE) and scope is None
    return frame.either(runs if is_sure else [*runs, lambda: UNKNOWN])


@effect("include")
def _include(this: LibraryCall, row: Row) -> Value:
    return _run_files(this, row, None)


@effect("view")
def _view(this: LibraryCall, row: Row) -> None:
    """A template sees only what it is given: a map, or one name and its value."""
    given, value = this.argument(1), this.arguments.get(2)
    if given.strings and value:
        given = places.with_item(this.frame, constant(None), given, value)
    _run_files(this, row, sharing.scope_of(given))


@effect("extract")
def _extract(this: LibraryCall, _: Row) -> Value:
    """With no map to make variables of, it makes one of the variables."""
    if mapping := this.arguments.get(0):
        sharing.extract(this.frame, mapping, this.node)
        return UNKNOWN
    held = this.frame.state.variables.items()
    fields = {(name[1:],): value.nestable() for name, value in held if name[0] == sharing.SIGIL}
    return Value((this.frame.builtin("list"),), fields={**fields, ANY: UNKNOWN})


@effect("merge")
def _merge(this: LibraryCall, row: Row) -> Value:
    """A later array's named elements replace an earlier one's, and its numbered ones are added."""
    merged = Value((this.frame.builtin("list"),))
    for array in (value for operand in row.flow_from or ("0+",) for value in this.values(operand)):
        fields = dict(merged.fields)
        if array.taints or ANY in array.fields or not containers.is_a(array, "list"):
            for key in (key for key in fields if type(key) is tuple and key):
                other = containers.get(array, constant(key[0]), this.node)
                fields[key] = join(fields[key], other if other.atoms else UNKNOWN)
            fields[ANY] = join(fields.get(ANY, NOTHING), UNKNOWN)
        for key, field in array.fields.items():
            if key == KEYS or (type(key) is tuple and not (key and isinstance(key[0], str))):
                place = KEYS if key == KEYS else ANY
                fields[place] = join(fields.get(place, NOTHING), field)
            elif type(key) is tuple:
                fields[key] = field
        merged = Value(merged.atoms, merge(merged.taints, array.taints), fields)
    return merged.nestable()


@effect("delimited")
def _delimited(this: LibraryCall, _: Row) -> Value:
    """`/a/i` as `(?#i)(?i)a`. The comment keeps the modifiers that only rows care about."""
    pattern = this.argument(0)
    found = [_DELIMITED.fullmatch(each) for each in text.patterns(pattern)]
    bare = [_bare(match[1], match[2]) for match in found if match]
    atoms = tuple(Text(each) if HOLE in each else Const(each, "") for each in bare)
    return pattern.with_atoms(atoms) if len(bare) == len(found) else pattern


def _bare(pattern: str, modifiers: str) -> str:
    for written, meant in _CLASSES.items():
        pattern = pattern.replace(written, meant)
    flags = "".join(flag for flag in "imsx" if flag in modifiers)
    return (f"(?#{modifiers})" if modifiers else "") + (f"(?{flags})" if flags else "") + pattern
