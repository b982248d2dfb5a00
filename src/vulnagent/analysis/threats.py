"""Whose data a scan distrusts, and where each kind of data matters."""

from __future__ import annotations

from collections import defaultdict

from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.core.settings import ThreatModel
from vulnagent.knowledge.catalogue import weaknesses

_INPUTS = {"remote": {"remote"}, "local": {"remote", "local"}, "library": {"remote", "local", "library"}}
_ALWAYS_TRACKED = {"stored", "identity", "password", "secret", "error"}
_BODIES = (Kind.MODULE, Kind.CLASS)


class Threats:
    def __init__(self, model: ThreatModel | None) -> None:
        self.inputs = frozenset(_INPUTS[model or "remote"])
        self._inputs_of_typed_code = frozenset(_INPUTS[model or "local"])
        self.kinds = self.inputs | _ALWAYS_TRACKED
        self.at: dict[str, set[str]] = defaultdict(set)
        """The kinds that matter at each sort of sink."""
        for weakness in weaknesses().values():
            for place in (weakness.rule, *weakness.sinks):
                self.at[place] |= set(weakness.sources) | (self.inputs if "remote" in weakness.sources else set())
        self.at["storage"] |= self.inputs  # no flaw yet, but it makes stored text worth distrusting

    def inputs_of(self, module: Module) -> frozenset[str]:
        """Where memory can be corrupted, a file or an argument is by default as dangerous as a request."""
        return self._inputs_of_typed_code if module.typed else self.inputs

    def exposes(self, function: Function) -> bool:
        """Whether its parameters are input, as part of a library's public interface."""
        if "library" not in self.inputs or function.kind in (*_BODIES, Kind.TEMPLATE):
            return False
        if function.module.typed or function.module.dialect.declares_visibility:
            return not function.private
        return _is_named_public(function)

    def exposes_fields(self, cls: Function) -> bool:
        return "library" in self.inputs and not cls.module.dialect.declares_visibility and _is_named_public(cls)


def _is_named_public(function: Function) -> bool:
    names = [*function.qualified_name.split("."), *function.module.path.split("/")]
    is_private = any(name[0] in "_<" and not name.startswith("__") for name in names)
    return not is_private and function.parent is not None and function.parent.kind in _BODIES
