"""The part of the program that the user asked about."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from vulnagent.analysis.ir import Function, Module
from vulnagent.analysis.program import Program
from vulnagent.core.errors import UsageError
from vulnagent.core.report import Skipped
from vulnagent.core.settings import Settings
from vulnagent.knowledge.catalogue import check_rule_names
from vulnagent.workspace.discovery import Workspace


@dataclass(frozen=True, slots=True)
class Target:
    modules: list[Module]
    regions: list[Function]
    skipped: tuple[Skipped, ...]

    @property
    def warnings(self) -> list[str]:
        return [warning for module in self.modules for warning in (*module.warnings, *_unknown_rules(module))]


def select(program: Program, workspace: Workspace, failed: Sequence[Skipped], settings: Settings) -> Target:
    """Raises UsageError if there is nothing to scan."""
    skipped = tuple(
        sorted((*workspace.skipped, *(s for s in failed if workspace.selects(s.path))), key=lambda s: s.path)
    )
    modules = [module for path, module in program.modules.items() if workspace.selects(path)]
    if not modules and not workspace.snapshot:  # one side of a change may well have no code
        first = next((each for each in skipped if each.incomplete), skipped[0] if skipped else None)
        cause = f"{first.path}: {first.reason}" if first else "no source file of a supported language was found"
        raise UsageError(f"nothing could be scanned: {cause}")
    if settings.function is None:
        return Target(modules, [function for module in modules for function in module.functions], skipped)
    module, named = _function(settings.function, program, workspace.root)
    inside = [f for f in module.functions if any(n.span[0] <= f.span[0] and f.span[1] <= n.span[1] for n in named)]
    return Target([module], [function for function in inside if function is not module.body], ())


def _function(wanted: str, program: Program, root: Path) -> tuple[Module, list[Function]]:
    file, _, name = wanted.rpartition(":")
    if not (file and name):
        raise UsageError(f"--function takes FILE:NAME, not {wanted!r}")
    paths = (Path(os.path.relpath(each.resolve(), root)).as_posix() for each in (Path(file), root / file))
    module = next((program.modules[path] for path in paths if path in program.modules), None)
    if module is None:
        raise UsageError(f"{file}: no such file among those that could be analysed")
    named = [f for f in module.functions if f.qualified_name == name] or [f for f in module.functions if f.name == name]
    if not named:
        raise UsageError(f"{file} defines no function named {name!r}")
    return module, named


def _unknown_rules(module: Module) -> Iterator[str]:
    for suppression in module.suppressions:
        try:
            check_rule_names(suppression.rules)
        except UsageError as error:
            line = module.source.line_of(suppression.span[0])
            yield f"{module.path}:{line}: in this statement's suppression, {error}"
