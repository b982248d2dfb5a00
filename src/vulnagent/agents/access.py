"""What each entry point checks about its caller, and what it does. Several agents ask."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from vulnagent.agents import paths
from vulnagent.analysis import cfg, ir, names
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import GUARDS, Atom, Instance, Value
from vulnagent.knowledge.api import Api

PRIVILEGE = {"admin", "administrator", "staff", "superuser", "role", "roles", "permission", "permissions", "perm",
             "perms", "privilege", "privileged", "scope", "scopes", "moderator", "acl", "owner", "can"}  # fmt: skip
_AUTHENTICATION = {"auth", "authenticated", "authenticate", "authentication", "authorize", "authorized", "authorise",
                   "login", "logged", "jwt", "token", "protected", "signature", "apikey", "restricted"}  # fmt: skip
_OPEN = {"public", "anonymous", "unauthenticated", "optional", "exempt", "not", "no", "any"}
_CLASS_GUARDS = ("permission_classes", "decorators", "method_decorators")
_REFUSALS = (401, 403)


@dataclass(frozen=True, slots=True)
class Profile:
    authenticates: Site | None
    """Where it makes sure who the caller is."""
    authorises: Site | None
    """Where it makes sure that the caller has some right."""
    public: bool
    writes: bool
    reads: bool


def has_kind(value: Value | None, *kinds: str) -> bool:
    return value is not None and any(taint.kind in kinds for taint in value.content())


def changes_data(call: CallRecord) -> bool:
    return call.has_role("writes") or any("command-injection" in row.sink for row in call.rows)


def identity_tests(summary: Summary) -> Iterator[tuple[int, ir.Expr]]:
    """The branches whose condition depends on who the caller is."""
    compared = {
        node for node, operands in summary.comparisons.items() if any(has_kind(v, "identity") for v in operands)
    }
    asked = {node for node, call in summary.calls.items() if has_kind(call.arguments.receiver, "identity")}
    stored = {
        t.name
        for node, s in summary.stores.items()
        if isinstance(t := node.target, ir.Local) and has_kind(s.value, "identity")
    }
    for index, value in summary.tests.items():
        branch = summary.function.blocks[index].exit
        if isinstance(branch, ir.Branch) and getattr(branch.test, "op", None) is not ir.Op.FILLED:
            nodes = list(ir.walk(branch.test))
            named = any((isinstance(n, ir.Local) and n.name in stored) or n in summary.identities for n in nodes)
            if has_kind(value, "identity") or named or any(node in compared or node in asked for node in nodes):
                yield index, branch.test


def refuses(summary: Summary, block: int) -> bool:
    """Whether one side of a block's branch turns the caller away at once."""
    blocks, branch = summary.function.blocks, summary.function.blocks[block].exit
    assert isinstance(branch, ir.Branch)
    for side, other in ((branch.then, branch.otherwise), (branch.otherwise, branch.then)):
        own = cfg.reachable(blocks, [side], exceptions=False) - cfg.reachable(blocks, [other], exceptions=False)
        if any(call.block in own and call.has_role("rejects") for call in summary.calls.values()):
            return True
        nodes = (node for index in own for root in ir.roots(blocks[index]) for node in ir.walk(root))
        if any(isinstance(node, ir.Constant) and node.value in _REFUSALS for node in nodes):
            return True
    return False


def words_in(expr: ir.Expr) -> set[str]:
    texts = (getattr(node, "name", None) or getattr(node, "value", None) for node in ir.walk(expr))
    return {word for text in texts if isinstance(text, str) for word in names.words(text[:80])}


class AccessProfiles:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._profiles: dict[Entry, Profile] = {}

    def of(self, entry: Entry) -> Profile:
        if entry not in self._profiles:
            self._profiles[entry] = self._profile(entry)
        return self._profiles[entry]

    def is_guarded_elsewhere(self, entry: Entry) -> bool:
        """Whether a hook that runs before it may check the caller."""
        return any(hook.router in (None, entry.router) or hook.is_global for hook in self._checking_hooks)

    @cached_property
    def _checking_hooks(self) -> list[Entry]:
        hooks = (entry for entry in self._analysis.entries if entry.hook and entry.summary)
        return [hook for hook in hooks if self.of(hook).authenticates and self._can_refuse(hook)]

    def _can_refuse(self, hook: Entry) -> bool:
        assert hook.summary
        own = [summary for summary in hook.summary.reach() if summary.function is hook.handler]
        returns = (value for summary in own for value in summary.returns.values())
        rejects = any(
            call.has_role("rejects", "authenticates") for s in hook.summary.reach() for call in s.calls.values()
        )
        return rejects or len({bool(value.constants) for value in returns}) > 1 or any(s.open_sinks for s in own)

    def _profile(self, entry: Entry) -> Profile:
        summaries = entry.summary.reach() if entry.summary else []
        checks = [*self._declared_checks(entry), *self._inline_checks(summaries)]
        calls = [call for summary in summaries for call in summary.calls.values()]
        return Profile(
            authenticates=next((site for kind, site in checks if kind != "public"), None),
            authorises=next((site for kind, site in checks if kind == "authorises"), None),
            public=any(kind == "public" for kind, _ in checks),
            writes=any(map(changes_data, calls)),
            reads=any(row.source == "stored" for call in calls for row in call.rows),
        )

    def _declared_checks(self, entry: Entry) -> Iterator[tuple[str, Site]]:
        here = paths.heading(entry.handler)
        if entry.secured:
            yield "authenticates", here
        for guard in (*entry.guards, *(self._class_guards(entry.cls) if entry.cls else ())):
            if kind := _kind_of(guard):
                yield kind, here

    def _class_guards(self, cls: Function) -> Iterable[Atom]:
        classes = self._analysis.classes
        yield from classes.lineage(cls)[1:]
        for ancestor in classes.own(cls):
            for name in ancestor.variables.intersection(_CLASS_GUARDS):
                yield from (a for guard in self._analysis.member_of(ancestor, name).items() for a in guard.atoms)
            if ancestor.parent:
                decorated = self._analysis.member_of(ancestor.module.body, ancestor.name).fields.get(GUARDS)
                yield from decorated.atoms if decorated else ()

    def _inline_checks(self, summaries: list[Summary]) -> Iterator[tuple[str, Site]]:
        for summary in summaries:
            function = summary.function
            for node, call in summary.calls.items():
                for role in ("authorises", "authenticates"):
                    if call.has_role(role):
                        yield role, Site(function, node.span)
                proves = call.has_role("verifies") and any(row.source == "identity" for row in call.rows)
                if proves or (call.has_role("verifies") and any(map(_is_header, call.arguments.values()))):
                    yield "authenticates", Site(function, node.span)
            for _, test in identity_tests(summary):
                yield "authorises" if words_in(test) & PRIVILEGE else "authenticates", Site(function, test.span)
            for node, operands in summary.comparisons.items():
                if (
                    any(map(_is_header, operands))
                    and node.op is ir.Op.EQUAL
                    and words_in(node) & {"key", "token", "secret"}
                ):
                    yield "authenticates", Site(function, node.span)
            for index in summary.tests:
                branch = function.blocks[index].exit
                if isinstance(branch, ir.Branch) and words_in(branch.test) & (_AUTHENTICATION | {"session"}):
                    if refuses(summary, index):
                        yield "authenticates", Site(function, branch.test.span)


def _is_header(value: Value) -> bool:
    return has_kind(value, "remote")


def _kind_of(guard: Atom) -> str | None:
    """By its model or, failing that, by its name."""
    if isinstance(guard, Api):
        for role in ("public", "authorises", "authenticates"):
            if role in guard.roles:
                return role
        words = set() if guard.known else set(names.words(guard.name.partition(".")[2]))
    elif isinstance(guard, Function | Instance):
        words = set(names.words((guard.cls if isinstance(guard, Instance) else guard).qualified_name))
    else:
        return None
    if words & _OPEN and (words & _AUTHENTICATION or words & {"public", "anonymous"}):
        return "public"
    if words & PRIVILEGE:
        return "authorises"
    return (
        "authenticates"
        if words & _AUTHENTICATION or {"current", "user"} <= words or {"require", "user"} <= words
        else None
    )
