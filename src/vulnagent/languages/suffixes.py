"""Which files we read. A language's package holds little but its suffixes, so this loads no front end."""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec

from vulnagent.languages import c, python, templates

_LANGUAGES = [name for name in ("javascript", "java", "go", "php") if find_spec(f"vulnagent.languages.{name}")]

LANGUAGE_OF: dict[str, str] = {
    suffix: name for name in _LANGUAGES for suffix in import_module(f"vulnagent.languages.{name}").SUFFIXES
}
"""For those that have a `FrontEnd`."""
SUFFIXES = (*python.SUFFIXES, *templates.SUFFIXES, *c.SUFFIXES, *LANGUAGE_OF)


def family_of_suffix(suffix: str) -> str:
    return LANGUAGE_OF.get(suffix) or ("c" if suffix in c.SUFFIXES else "python")
