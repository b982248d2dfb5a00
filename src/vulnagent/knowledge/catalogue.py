"""Loads and checks the weakness and library files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from vulnagent.core.errors import UsageError
from vulnagent.knowledge.schema import Library, Weakness

FAMILIES = ("python", "c", "javascript", "java", "go", "php")
_FAMILY = {"template": "python", "cpp": "c", "typescript": "javascript"}
_DATA = Path(__file__).parent
_Model = TypeVar("_Model", bound=BaseModel)


@cache
def weaknesses() -> Mapping[str, Weakness]:
    """Every rule, by name."""
    loaded = (_load(path, Weakness) for path in sorted(_DATA.glob("weaknesses/*.yaml")))
    return {weakness.rule: weakness for weakness in loaded}


def check_rule_names(names: Iterable[str]) -> None:
    for name in names:
        if name not in weaknesses():
            hint = "".join(f"; did you mean {close!r}?" for close in get_close_matches(name, weaknesses(), n=1))
            raise UsageError(f"no rule is named {name!r}{hint}")


def family_of(language: str) -> str:
    """Languages of one family call each other, and share their libraries."""
    return _FAMILY.get(language, language)


def families_of(language: str) -> tuple[str, ...]:
    """Python's names and C's never meet, so a file for either need not say which."""
    family = family_of(language)
    return (family,) if family in FAMILIES[2:] else FAMILIES[:2]


@cache
def libraries(family: str) -> tuple[Library, ...]:
    """Those that we ship."""
    paths = sorted(path for path in _DATA.glob("libraries/*/*.yaml") if family_of(path.parent.name) == family)
    return tuple(_load(path, Library) for path in paths)


def users_libraries(paths: Iterable[Path]) -> list[Library]:
    found: list[Library] = []
    for path in paths:
        found.append(library := _load(path, Library))
        if problem := dangling_name(library, [*libraries(families_of(library.language)[0]), *found]):
            raise UsageError(f"{path}: {problem}")
    return found


def dangling_name(library: Library, among: Iterable[Library]) -> str | None:
    """Describes the first rule or style that the library names and nothing defines."""
    rules = set(weaknesses())
    places = {place for weakness in weaknesses().values() for place in weakness.sinks}
    styles = {name for other in among for name in other.styles}
    uses = [(f"settings.{n}.misuse", s.misuse, rules) for n, s in enumerate(library.settings)]
    for n, row in enumerate(library.rows):
        uses += [(f"rows.{n}.sink", name, rules | places) for name in row.sink]
        uses += [(f"rows.{n}.sanitises", name, {"all", *rules}) for name in row.sanitises]
        if row.guard:
            uses += [(f"rows.{n}.guard", name, {"all", *rules}) for name in row.guard.clears]
        if row.misuse:
            uses.append((f"rows.{n}.misuse", row.misuse, rules))
        if row.route:
            uses.append((f"rows.{n}.route", row.route.style, styles))
    return next((f"{where}: unknown name {name!r}" for where, name, known in uses if name not in known), None)


def _load(path: Path, model: type[_Model]) -> _Model:
    try:
        return model.model_validate(yaml.load(path.read_bytes(), yaml.CSafeLoader))
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UsageError(f"{path}:{line}: not valid YAML: {error.problem}") from None
    except yaml.YAMLError as error:
        raise UsageError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None
    except ValidationError as error:
        first = error.errors()[0]
        if not (where := ".".join(map(str, first["loc"]))):
            raise UsageError(f"{path}: expected a mapping with keys such as `library` and `rows`") from None
        raise UsageError(f"{path}: {where}: {first['msg']}") from None
