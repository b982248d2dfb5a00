"""Which files we read. A language's package holds little but its suffixes, so this loads no front end."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from vulnagent.languages import c, go, java, javascript, php, python, templates

_PACKAGES = {"javascript": javascript, "java": java, "go": go, "php": php}

LANGUAGE_OF: dict[str, str] = {suffix: name for name, package in _PACKAGES.items() for suffix in package.SUFFIXES}
"""For those that have a `FrontEnd`."""
SUFFIXES = (*python.SUFFIXES, *templates.SUFFIXES, *c.SUFFIXES, *LANGUAGE_OF)


def languages_in(paths: Sequence[str]) -> dict[str, str]:
    """`LANGUAGE_OF` for one tree. Its pages go with its scripts, unless it has Python to render them."""
    names = [path.lower() for path in paths]
    has_python, has_scripts = (any(n.endswith(each) for n in names) for each in (python.SUFFIXES, javascript.CODE))
    return LANGUAGE_OF | dict.fromkeys(javascript.PAGES if has_scripts and not has_python else (), "javascript")


def family_of_suffix(suffix: str, languages: Mapping[str, str]) -> str:
    return languages.get(suffix) or ("c" if suffix in c.SUFFIXES else "python")
