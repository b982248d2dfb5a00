"""Access control, judged from context: what the siblings check, and whom an object belongs to."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from vulnagent.agents import paths
from vulnagent.agents.access import PRIVILEGE, AccessProfiles, has_kind, words_in
from vulnagent.agents.security import bindings, flows
from vulnagent.analysis import ir, names
from vulnagent.analysis.claim import Claim, doubt, proof, support
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis, Flow
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import Value
from vulnagent.knowledge.api import Api

_MEANT_TO_BE_OPEN = {"login", "logout", "signin", "signup", "sign", "register", "registration", "forgot", "reset",
                     "activate", "confirm", "verify", "health", "healthz", "ping", "status", "index", "home", "about",
                     "contact", "webhook", "hook", "callback", "oauth", "public", "token", "auth", "static", "robots",
                     "subscribe", "unsubscribe", "recover", "recovery", "authenticate", "favicon"}  # fmt: skip
_PEOPLE = {"user", "owner", "account", "customer", "author", "member", "patient", "profile", "sender", "creator",
           "tenant", "employee", "client", "recipient"}  # fmt: skip
_PRIVILEGED_FIELD = re.compile(r"(?i)(is_?)?(admin|staff|superuser)|roles?")
_CHANGING = {"POST", "PUT", "PATCH", "DELETE"}


class Authorisation:
    def __init__(self, analysis: Analysis, access: AccessProfiles) -> None:
        self._analysis = analysis
        self._access = access

    def review(self, function: Function) -> Iterator[Claim]:
        for entry in self._analysis.handled_by(function):
            if entry.registered and not entry.hook:
                yield from self._missing_check(entry)
                yield from self._exempt_from_csrf(entry)
        lookups = [flow for flow in self._analysis.flows.get(function, ()) if flow[0].name == "idor"]
        for flow in lookups:
            yield from self._foreign_object(flow)
        if self._analysis.reached_from(function):
            yield from self._trusted_cookies(function)
            yield from self._chosen_privileges(function)

    @cached_property
    def _siblings(self) -> dict[ir.Module, list[Entry]]:
        groups = defaultdict(list)
        for entry in self._analysis.entries:
            if entry.registered and not entry.hook and not self._is_open(entry):
                groups[entry.handler.module].append(entry)
        return groups

    def _is_open(self, entry: Entry) -> bool:
        words = names.words(f"{entry.handler.qualified_name} {entry.path}")
        return self._access.of(entry).public or entry.path == "/" or not _MEANT_TO_BE_OPEN.isdisjoint(words)

    def _missing_check(self, entry: Entry) -> Iterator[Claim]:
        own, group = self._access.of(entry), self._siblings[entry.handler.module]
        if entry not in group or own.authenticates or self._access.is_guarded_elsewhere(entry):
            return
        is_admin = "admin" in names.words(f"{entry.handler.name} {entry.path}")
        # Open reading beside guarded writing is a design, so a reader is compared with readers only.
        peers = [
            other for other in group if other is not entry and (own.writes or is_admin or not self._changes(other))
        ]
        guarded = [site for other in peers if (site := self._access.of(other).authenticates)]
        if not (own.writes or own.reads or is_admin) or len(guarded) < 2 or len(guarded) < 0.5 * len(peers):
            return
        share, site = len(guarded) / len(peers), paths.heading(entry.handler)
        does = "changes data" if own.writes else "reads stored data" if own.reads else "is for administrators"
        message = f"The route {entry.title} {does}, but does not check its caller as its siblings do."
        strength = (0.45 if own.writes or is_admin else 0.15) + 0.35 * share
        yield Claim("missing-auth-check", site, message, ()).adding(
            proof("security", strength, "no check of the caller was found in it, its decorators or its callees", site),
            support("security", share, f"{len(guarded)} of {len(peers)} sibling routes have one", guarded[0]),
        )

    def _changes(self, entry: Entry) -> bool:
        return self._access.of(entry).writes or bool(entry.methods and entry.methods <= _CHANGING)

    def _exempt_from_csrf(self, entry: Entry) -> Iterator[Claim]:
        if not any(isinstance(guard, Api) and "csrf-exempt" in guard.roles for guard in entry.guards):
            return
        handler, profile = entry.handler, self._access.of(entry)
        calls = (n for n in ir.expressions(handler.parent or handler) if isinstance(n, ir.Call) and n.decorates)
        above = [
            n
            for n in calls
            if "exempt" in words_in(n.callee) and any(getattr(d, "definition", 0) is handler for d in ir.walk(n))
        ]
        site = Site(handler, above[0].span) if above else paths.heading(handler)
        claim = Claim("csrf-off", site, f"The view {entry.title} is exempt from CSRF protection.", ())
        claim = claim.adding(proof("security", 0.85, "the exemption is applied to a routed view", site))
        by_cookie = profile.authenticates or any(s.identities for s in (entry.summary.reach() if entry.summary else ()))
        if not profile.writes:
            claim = claim.adding(doubt(0.7, "the view was not seen to change anything"))
        elif not by_cookie:
            claim = claim.adding(doubt(0.7, "the view does not act on the caller's session"))
        yield claim

    def _foreign_object(self, flow: Flow) -> Iterator[Claim]:
        sink, taint, origin = flow
        entries = [
            e for e in self._analysis.reached_from(sink.site.function) if e.summary and origin in e.summary.reach()
        ]
        if taint.kind != "remote" or not _is_key(sink.site, taint.path, taint.source):
            return
        for entry in entries:
            profile = self._access.of(entry)
            if entry.hook or not (profile.authenticates or self._access.is_guarded_elsewhere(entry)):
                continue
            what = f"`{sink.owner.name}`" if sink.owner else "A record"
            claim = flows.claim_of(
                "idor", flow, message=f"{what} is fetched by a key from the request, with no tie to the caller"
            )
            claim = replace(
                claim, evidence=(proof("security", 0.65, "no filter or test relates it to the caller", sink.site),)
            )
            if profile.authorises:
                claim = claim.adding(doubt(0.9, "the route checks the caller's rights", profile.authorises))
            elif tie := _tie(entry, sink.site):
                claim = claim.adding(doubt(1, "it is tied to the caller", tie))
            elif not self._is_owned(sink.owner, sink.about):
                claim = claim.adding(doubt(0.6, "nothing shows that it belongs to one user"))
            elif self._is_open(entry):
                claim = claim.adding(doubt(0.6, "the route is one that finds out who the caller is"))
            yield claim

    def _is_owned(self, model: Function | None, statements: tuple[str, ...]) -> bool:
        if model is None:
            tables = [table for text in statements for table in re.findall(r"(?i)(?:from|update)\s+\W?(\w+)", text)]
            return any(word.rstrip("s") in _PEOPLE | _POSSESSIONS for table in tables for word in names.words(table))
        fields = [name for cls in self._analysis.classes.own(model) for name in (*cls.variables, *cls.declared)]
        words = {
            word
            for name in (model.name, *fields)
            if name == model.name or len(names.words(name)) <= 2
            for word in names.words(name)
        }
        return bool(words & _PEOPLE) or "created_by" in fields

    def _trusted_cookies(self, function: Function) -> Iterator[Claim]:
        for summary in self._analysis.summaries[function]:
            compared = [(node, value) for node, pair in summary.comparisons.items() for value in pair]
            tested = [(function.blocks[index].exit, value) for index, value in summary.tests.items()]
            branches = [(b.test, value) for b, value in tested if isinstance(b, ir.Branch)]
            for node, value in (*compared, *branches):
                for taint in value.taints:
                    words = words_in(node) | {
                        w for step in taint.path if isinstance(step, str) for w in names.words(step)
                    }
                    if "cookie" in taint.marks and taint.kind == "remote" and words & _RIGHTS and not taint.guesses:
                        site = Site(function, node.span)
                        evidence = proof("security", 0.85, "a plain cookie is tested for a privilege", site)
                        yield Claim(
                            "client-side-trust",
                            site,
                            "A cookie that the caller can set decides their rights.",
                            (evidence,),
                            taint=taint,
                            origin=summary,
                        )

    def _chosen_privileges(self, function: Function) -> Iterator[Claim]:
        """A privilege of a stored object that is set straight from the request."""
        if any(self._access.of(entry).authorises for entry in self._analysis.reached_from(function)):
            return
        writes = [
            node.span
            for node, call in self._analysis.calls(function)
            if any("storage" in row.sink for row in call.rows)
        ]
        for name, value, site, form, owner in bindings.of(self._analysis, function):
            saved = (
                has_kind(owner, "stored", "identity")
                if form == "field"
                else any(s <= site.span[0] < e for s, e in writes)
            )
            taint = next((t for t in value.taints if t.kind == "remote" and not t.labels), None)
            if taint and saved and _PRIVILEGED_FIELD.fullmatch(name):
                evidence = proof(
                    "security", 0.8, f"`{name}` is a privilege, and the route does not check the caller's", site
                )
                yield Claim(
                    "mass-assignment", site, f"The caller chooses their own `{name}`.", (evidence,), taint=taint
                )


_RIGHTS = {"admin", "administrator", "role", "staff", "superuser", "privilege", "privileged", "moderator"}
_POSSESSIONS = {"order", "invoice", "note", "message", "document", "transaction", "card", "payment", "ticket", "file"}


def _is_key(site: Site, path: tuple[object, ...], source: object) -> bool:
    """Whether the input picks one object, as an id in the path does, rather than searches."""
    if isinstance(source, Site):
        return True
    words = {word for step in path if isinstance(step, str) for word in names.words(step)}
    return bool(words & {"id", "pk", "uid", "number"})


def _tie(entry: Entry, lookup: Site) -> Site | None:
    """Where the request's handling sets the caller's identity against the key or the object."""
    for summary in entry.summary.reach() if entry.summary else ():
        function = summary.function
        for node, (left, right) in summary.comparisons.items():
            if _relates([left, right]):
                return Site(function, node.span)
        for call_node, call in summary.calls.items():
            given = [*call.arguments.values(), *filter(None, [call.arguments.receiver])]
            if Site(function, call_node.span) == lookup:
                if any(has_kind(value, "identity") for value in given):
                    return lookup
            elif _checks_rights(paths.callee_name(call_node)) and any(
                has_kind(value, "stored", "remote") for value in given
            ):
                return Site(function, call_node.span)
    return None


def _relates(values: list[Value]) -> bool:
    first, second = values
    return any(
        has_kind(a, "identity") and (has_kind(b, "stored", "remote")) and not has_kind(b, "identity")
        for a, b in ((first, second), (second, first))
    )


def _checks_rights(name: str) -> bool:
    return bool(
        set(names.words(name)) & (PRIVILEGE | {"authorize", "authorise", "access", "allowed", "owns", "ownership"})
    )
