"""Inner functions that call each other, whatever order they are written in, and share variables as they do."""

from __future__ import annotations

from collections import defaultdict

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.scope import Scope


class Closures:
    """A function that is declared in another is made anew wherever a sibling names it.

    So it sees the variables as they are then, and not as they were before the first statement.
    """

    def __init__(self) -> None:
        self._declared: dict[tuple[Scope, str], list[ir.Define]] = {}
        self._definitions: dict[tuple[Scope, str], ir.Function] = {}
        self._users: list[tuple[ir.Function, ir.Define]] = []
        self._constants: list[tuple[ir.Function, ir.Assign]] = []

    def declare(self, scope: Scope, variable: str) -> None:
        if scope.parent:
            self._declared.setdefault((scope, variable), [])

    def define(self, scope: Scope, variable: str, function: ir.Function) -> None:
        self._definitions[scope, variable] = function

    def named(self, user: Scope, holder: Scope, name: str, span: Span) -> ir.Expr | None:
        if holder is user or holder.parent is None:
            return None
        if (uses := self._declared.get((holder, holder.use(name, span).name))) is None:
            return None
        user.mentions.add(name)
        uses.append(made := ir.Define(span, user.function))
        self._users.append((user.function, made))
        return made

    def starts_as(self, function: ir.Function, assignment: ir.Expr) -> None:
        if isinstance(assignment, ir.Assign) and isinstance(assignment.value, ir.Constant):
            self._constants.append((function, assignment))

    def finish(self, module: ir.Module) -> None:
        """Once the scopes are resolved."""
        for key, uses in self._declared.items():
            for made in uses:
                made.definition = self._definitions.get(key, made.definition)
        while [user for user, made in self._users if _pass_on(user, made.definition)]:
            pass
        rebound: dict[ir.Function | None, set[str]] = defaultdict(set)
        for function in module.functions:
            rebound[function.parent] |= function.rebinds
        for function, assignment in self._constants:
            if getattr(assignment.target, "name", "") in rebound[function]:  # a callback may do so at any time
                span = assignment.value.span
                assignment.value = building.either(span, [assignment.value, building.unknown(span)])


def _pass_on(user: ir.Function | None, used: ir.Function) -> bool:
    """Makes the user, and the functions around it, capture what the other does. Says whether that is new."""
    changed = False
    while user and user.parent and user is not used.parent:
        if added := set(used.captures) - user.variables:
            user.captures = tuple(sorted({*user.captures, *added}))
            user.variables |= added
        rebinds = used.rebinds.intersection(user.captures) - user.rebinds
        user.rebinds |= rebinds
        changed = changed or bool(added or rebinds)
        user = user.parent
    return changed
