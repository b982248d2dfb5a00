"""Which files we read. A language's package holds little but its suffixes, so this loads no front end."""

from __future__ import annotations

from vulnagent.languages import c, go, java, javascript, php, python, templates

_PACKAGES = {"javascript": javascript, "java": java, "go": go, "php": php}

LANGUAGE_OF: dict[str, str] = {suffix: name for name, package in _PACKAGES.items() for suffix in package.SUFFIXES}
"""For those that have a `FrontEnd`."""
SUFFIXES = (*python.SUFFIXES, *templates.SUFFIXES, *c.SUFFIXES, *LANGUAGE_OF)


def family_of_suffix(suffix: str) -> str:
    return LANGUAGE_OF.get(suffix) or ("c" if suffix in c.SUFFIXES else "python")
