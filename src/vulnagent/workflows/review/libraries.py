"""What the library files say of a value that comes out of a library."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Iterable, Sequence
from functools import cache

from vulnagent.agents import defences
from vulnagent.analysis.claim import doubt
from vulnagent.analysis.summary import Sink
from vulnagent.analysis.taint import Site, Taint
from vulnagent.core.finding import Evidence
from vulnagent.knowledge.api import Api, Knowledge
from vulnagent.knowledge.catalogue import family_of
from vulnagent.knowledge.schema import Row

_GIVE_NO_TEXT = {"length", "isinstance", "starts-with", "ends-with", "all", "any"}
_TYPES = {"str", "bytes", "int", "float", "list", "tuple", "set", "dict"}
_FETCH = {"ssrf", "ldap-injection"}
_WAYS_IN = {
    *("asyncio", "cgi", "concurrent", "contextvars", "ctypes", "dbm", "ftplib", "http", "imaplib", "mailbox", "mmap"),
    *("multiprocessing", "nntplib", "poplib", "queue", "select", "selectors", "shelve", "smtpd", "smtplib", "socket"),
    *("socketserver", "sqlite3", "ssl", "tarfile", "telnetlib", "threading", "urllib", "worker_threads", "wsgiref"),
    *("asynchat", "asyncore", "xml", "xmlrpc", "zipfile"),
}
"""Parts of a standard library that hear from the network, a store or another thread."""
_INERT = {
    "python": {
        *(name for name in sys.stdlib_module_names - _WAYS_IN if name[0] != "_"),
        *(f"builtins.{name}" for name in (*dir(builtins), "__file__", "__path__")),
    },
    "javascript": {"builtins.__dirname", "builtins.__filename"},
    "java": {"java.math", "java.time", "java.text"},
    "go": {"math", "time", "unicode"},
}
"""Parts of a standard library that fetch nothing, whether or not a library file describes them."""


def defence(rules: Iterable[str], taint: Taint) -> Evidence | None:
    """One that the Sceptic accepts for each of the rules."""
    if not taint.trace:
        return None
    sink = Sink("", taint.trace.site, "", ("",), None)
    found = [next((e for e in defences.weigh(rule, taint, sink) if e.strength >= 1), None) for rule in sorted(rules)]
    return found[0] if all(found) else None


def sanitiser(rules: frozenset[str], apis: Sequence[Api], site: Site) -> Evidence | None:
    """One that holds wherever its result is put."""

    def cleans(row: Row) -> bool:
        is_sure = not (row.when or row.unless or row.marks or row.flow == "whole")
        return is_sure and ("all" in row.sanitises or rules <= set(row.sanitises))

    is_clean = all(any(map(cleans, api.calls)) for api in apis)
    return doubt(1, f"it passes through `{apis[0].name.removeprefix('builtins.')}`", site) if is_clean else None


def gives_no_text(api: Api) -> bool:
    return any(row.effect in _GIVE_NO_TEXT for row in api.calls)


def is_source(api: Api) -> bool:
    return any(row.source for row in (*api.calls, *api.reads))


def fetches(api: Api) -> bool:
    return any(_FETCH & row.sink.keys() and row.flow in (None, "none") and not row.returns for row in api.calls)


def opens_a_file(api: Api) -> bool:
    return any("path-traversal" in row.sink for row in api.calls)


def is_described(api: Api, knowledge: Knowledge, language: str, prelude: Api) -> bool:
    """It has rows, or belongs to a library of which nothing talks to the outside."""
    package, inert = api.name.partition(".")[0], _INERT.get(family_of(language), ())
    if package == prelude.name:  # any name that nothing defines ends up there
        is_of_a_type = api.name.count(".") > 1 and api.name.split(".")[1] in _TYPES
        return api.known or api.name in inert or is_of_a_type
    is_inert = package in inert or ".".join(api.name.split(".")[:2]) in inert
    return api.known or package == "*" or is_inert or package in _quiet_packages(knowledge)


@cache
def _quiet_packages(knowledge: Knowledge) -> set[str]:
    """A name with no rows of its own, such as `com` or `org`, says nothing of what lies below it."""
    described = (*knowledge.calls.items(), *knowledge.reads.items())
    talking = (
        name
        for name, rows in described
        if any(row.source in ("remote", "stored") or row.route or _FETCH & row.sink.keys() for row in rows)
    )
    packages = {name.partition(".")[0] for name, _ in described if name.count(".") < 2}
    return packages - _WAYS_IN - {name.partition(".")[0] for name in talking}
