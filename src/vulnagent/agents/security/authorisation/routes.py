"""Routes that lack a check which the application makes elsewhere."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from vulnagent.agents import clues, paths
from vulnagent.agents.access import AccessProfiles
from vulnagent.agents.clues import has_kind
from vulnagent.agents.security.authorisation import intent, lookups, ownership
from vulnagent.agents.security.tables import Tables, statements
from vulnagent.analysis import ir, text
from vulnagent.analysis.claim import Claim, doubt, proof, support
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import Evidence

_CHANGING_METHODS = {"POST", "PUT", "PATCH", "DELETE"}
_FEWEST_GUARDED_SIBLINGS = 2
_DEFAULT_GUARDS = (".IsAuthenticated", ".IsAuthenticatedOrReadOnly", ".IsAdminUser", ".LoginRequiredMiddleware")
"""Classes that settings name to put a check before every view."""


class UnguardedRoutes:
    def __init__(self, analysis: Analysis, access: AccessProfiles, tables: Tables) -> None:
        self._analysis = analysis
        self._access = access
        self._tables = tables

    def review(self, entry: Entry) -> Iterator[Claim]:
        if entry not in self._private[entry.handler.module] or self._is_building_block(entry):
            return
        if entry.handler.module.dialect.annotations and self._has_rules_by_path:
            claim = None
        elif self._access.knows_caller(entry):
            claim = self._role_left_out(entry)
        else:
            claim = self._unlike_siblings(entry) or self._dangerous_when_open(entry)
        if claim:
            yield claim.adding(*self._delegations(entry))

    def _delegations(self, entry: Entry) -> list[Evidence]:
        """Code that we cannot see, and that is told who the caller is, may make the check."""
        unresolved = (
            Site(entry.handler, node.span)
            for node, call in self._analysis.calls(entry.handler)
            if not (call.rows or call.callees) and any(has_kind(value, "identity") for value in call.arguments.values())
        )
        return [doubt(0.4, "it hands the caller to code that we cannot see", site) for site in islice(unresolved, 1)]

    def _is_building_block(self, entry: Entry) -> bool:
        """A page that another includes, or a method that a class holds for several subclasses. They make the check."""
        if entry.handler.kind is ir.Kind.MODULE:
            return entry.handler in self._analysis.callers
        holder = entry.handler.parent
        is_pathless_method = entry.cls is not None and entry.path == "…"
        return is_pathless_method and holder is not None and len(self._analysis.classes.subclasses(holder)) > 1

    def _unlike_siblings(self, entry: Entry) -> Claim | None:
        profile, peers = self._access.of(entry), self._peers(entry)
        is_weighty = profile.writes or intent.is_for_operators(entry)
        checks = [site for peer in peers if (site := self._access.of(peer).authenticates)]
        if not (is_weighty or profile.reads) or len(checks) < max(_FEWEST_GUARDED_SIBLINGS, len(peers) / 2):
            return None
        if not is_weighty and self._reads_only_shared_tables(entry):
            return None
        share = len(checks) / len(peers)
        context = support("security", share, f"{len(checks)} of {len(peers)} sibling routes have one", checks[0])
        strength = (0.45 if is_weighty else 0.15) + 0.35 * share
        return _claim(
            entry, f"{self._deed(entry)}, but does not check its caller as its siblings do", strength, context
        )

    def _reads_only_shared_tables(self, entry: Entry) -> bool:
        """As a catalogue does, which is open beside the pages of a customer's own."""
        calls = [call for summary in self._access.of(entry).summaries for call in summary.calls.values()]
        if any(map(lookups.model_of, calls)):
            return False
        queries = [query for call in calls for query in statements(call)]
        return bool(queries) and all(
            text.table_of(query) and not ownership.is_owned_in_sql(self._tables, query) for query in queries
        )

    def _dangerous_when_open(self, entry: Entry) -> Claim | None:
        """An application with no logins at all may be guarded from outside, so some route must have a check."""
        profile = self._access.of(entry)
        operates = intent.is_for_operators(entry) and (profile.reads or profile.writes)
        if not (operates or (profile.writes and intent.destroys(entry))) or self._has_default_guard:
            return None
        check = next(filter(None, (self._access.of(other).authenticates for other in self._routes)), None)
        if check is None:
            return None
        context = support("security", 0.6, "other routes of the application have one", check)
        return _claim(entry, f"{self._deed(entry)}, but anyone can call it", 0.6, context)

    def _role_left_out(self, entry: Entry) -> Claim | None:
        """Where no route asks for a role, every account may well be an administrator's."""
        profile = self._access.of(entry)
        asks_for_role = any(each.authorises for each in (profile, *self._access.gates(entry)))
        if asks_for_role or not intent.is_for_operators(entry):
            return None
        check = next(filter(None, (self._access.of(other).authorises for other in self._routes)), None)
        if check is None:
            return None
        context = support("security", 0.7, "another route checks the caller's role", check)
        return _claim(entry, "is for administrators, but lets in any caller who is logged in", 0.65, context)

    def _peers(self, entry: Entry) -> list[Entry]:
        """Open reading beside guarded writing is a design, so a plain reader is compared with readers only."""
        others = [other for other in self._private[entry.handler.module] if other is not entry]
        if self._access.of(entry).writes or intent.is_for_operators(entry):
            return others
        return [other for other in others if not self._changes(other)]

    def _changes(self, entry: Entry) -> bool:
        return self._access.of(entry).writes or bool(entry.methods and entry.methods <= _CHANGING_METHODS)

    def _deed(self, entry: Entry) -> str:
        if intent.is_for_operators(entry):
            return "is for administrators"
        return "changes data" if self._access.of(entry).writes else "reads stored data"

    @cached_property
    def _private(self) -> dict[ir.Module, list[Entry]]:
        """Each file's routes that are not meant to be open."""
        groups = defaultdict(list)
        for entry in self._analysis.entries:
            if self._access.is_route(entry) and not intent.is_meant_to_be_open(entry, self._access.of(entry)):
                groups[entry.handler.module].append(entry)
        return groups

    @cached_property
    def _routes(self) -> list[Entry]:
        return [entry for group in self._private.values() for entry in group]

    @cached_property
    def _has_rules_by_path(self) -> bool:
        """Code that sets the application up has put checks before routes, and we cannot tell before which."""
        calls = (call for function in self._analysis.summaries for _, call in self._analysis.calls(function))
        return any("authorises" in row.roles and row.set for call in calls for row in call.rows)

    @cached_property
    def _has_default_guard(self) -> bool:
        bodies = (function for function in self._analysis.summaries if function.kind is ir.Kind.MODULE)
        return any(clues.text_of(node).endswith(_DEFAULT_GUARDS) for body in bodies for node in ir.expressions(body))


def _claim(entry: Entry, fault: str, strength: float, context: Evidence) -> Claim:
    site = paths.heading(entry.handler)
    evidence = proof("security", strength, "no such check was found in it, its decorators or its callees", site)
    return Claim("missing-auth-check", site, f"The route {entry.title} {fault}.", (evidence, context))
