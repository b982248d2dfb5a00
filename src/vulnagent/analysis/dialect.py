"""The few ways in which languages differ that lowering cannot hide. The defaults are Python's."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Dialect:
    comments: str = r"#[^\n]*"
    """A pattern for its comments."""
    implicit_receiver: bool = False
    """A call never passes the receiver among its arguments. A method that is called on nothing has an unknown one."""
    callbacks: bool = False
    """A library runs the functions that it is handed, unless its rows say what it does with them."""
    fields_are_items: bool = False
    """`a.b` and `a["b"]` are the same place."""
    overloads: bool = False
    """Of the functions that share a name, the arguments choose one."""
    static_types: bool = False
    """A declared type always holds, and stands for every class below it."""
    declares_visibility: bool = False
    """`Function.private` alone says what a library's users can call."""
    embeds: bool = False
    """An object may hold an object of each of its bases, in a field of the base's name."""
    struct_literals: bool = False
    """There are no constructors. Any function makes an object, from a literal that names all the fields it sets."""
    patches_libraries: bool = True
    """Writing an attribute of something from a library may change it for the whole program."""
    annotations: bool = False
    """Its decorators only mark. Their order means nothing, and those of a class count for its methods."""
    packages: bool = False
    """A file can use another's definitions without naming that file."""
    ignores_case: bool = False
    """A method may be called in other capitals than it was declared with."""
    copies_arrays: bool = False
    """An array is a value: a write to an element is seen only through the place that was written to."""
    one_thread: bool = False
    """Its handlers take turns, so none interrupts another's statement."""
    shares_variables: bool = False
    """A file's body is a page that runs for each request, with the variables of whatever includes it."""


SLASH_COMMENTS = r"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
