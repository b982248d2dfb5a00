"""What a route's path and name say about whom it is for."""

from __future__ import annotations

from vulnagent.agents.access import Profile
from vulnagent.analysis import names
from vulnagent.analysis.entries import Entry

_BEFORE_LOGIN = {
    "login", "logout", "signin", "signup", "sign", "register", "registration", "forgot", "reset", "recover",
    "recovery", "activate", "confirm", "verify", "oauth", "token", "auth", "authenticate", "join", "enrol", "enroll",
}  # fmt: skip
"""Steps that a caller takes before they can prove who they are."""
_FOR_EVERYONE = {
    "health", "healthz", "ping", "status", "index", "home", "about", "contact", "webhook", "hook", "callback",
    "public", "static", "robots", "favicon", "subscribe", "unsubscribe", "docs", "help", "badge", "sitemap", "rss",
}  # fmt: skip
_SIGNING_UP = (("create", "user"), ("create", "account"))
_OPERATORS = {"admin", "debug", "internal"}
"""Sections of a site that are for those who run it."""
_DESTROYING = {"delete", "remove", "destroy", "purge", "drop", "wipe"}


def is_meant_to_be_open(entry: Entry, profile: Profile) -> bool:
    words = _words(entry)
    if profile.public or words & _BEFORE_LOGIN:
        return True
    is_sign_up = names.words(entry.handler.name) in _SIGNING_UP
    return not is_for_operators(entry) and (entry.path == "/" or is_sign_up or bool(words & _FOR_EVERYONE))


def is_for_operators(entry: Entry) -> bool:
    """`/admin/users` and `admin_panel` are; `/contact-admin` is not."""
    parts = (*entry.path.split("/"), entry.handler.qualified_name)
    return any(_OPERATORS.intersection(names.words(part)[:1]) for part in parts if part[:1].isalpha())


def destroys(entry: Entry) -> bool:
    return "DELETE" in entry.methods or bool(_words(entry) & _DESTROYING)


def _words(entry: Entry) -> set[str]:
    return set(names.words(f"{entry.handler.qualified_name} {entry.path}"))
