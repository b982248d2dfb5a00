"""Whether records belong to one user, going by the names of their table and its columns."""

from __future__ import annotations

import re
from collections.abc import Iterable

from vulnagent.agents.security.tables import Tables
from vulnagent.analysis import names
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import Sink

_PEOPLE = {
    "user", "username", "owner", "account", "customer", "author", "member", "patient", "profile", "sender", "creator",
    "tenant", "employee", "client", "recipient",
}  # fmt: skip
_POSSESSIONS = {
    "order", "invoice", "note", "message", "document", "transaction", "card", "payment", "ticket", "file", "basket",
    "cart", "wallet",
}  # fmt: skip
"""Tables that are personal wherever they are found. SQL often shows no more of a table than its name."""
_STOCK_USER = re.compile(r"^(\w+\()?(User|get_user_model\(\))[.,]")
"""Django's own model, of which the project holds no class."""
_RECEIVER = re.compile(r"(?:\w+\.)*(\w+)\s*\.\w+\(")
_TABLE = re.compile(r"(?i)\b(?:from|update)\s+\W?(\w+)")
_FILTERED_COLUMN = re.compile(r"(?i)\b(?:where|and)\s+(?:\w+\.)?(\w+)\s*=")


def is_owned(analysis: Analysis, tables: Tables, lookup: Sink) -> bool:
    if lookup.owner:
        return has_owner(analysis, lookup.owner)
    is_stock_user = lookup.callee.startswith("django.") and _STOCK_USER.search(lookup.site.text())
    if is_stock_user or _is_named_as_owned(lookup):
        return True
    return any(is_owned_in_sql(tables, statement) for statement in lookup.about)


def _is_named_as_owned(lookup: Sink) -> bool:
    """A model that is no class shows its name, as in `db.Order.findOne`, and the row's `about` its fields."""
    if not lookup.site.function.module.dialect.fields_are_items:
        return False
    receiver = _RECEIVER.match(lookup.site.text())
    words = {word.removesuffix("s") for word in names.words(receiver[1] if receiver else "")}
    return bool(words & (_PEOPLE | _POSSESSIONS) - {"client"}) or _name_an_owner(filter(str.isidentifier, lookup.about))


def has_owner(analysis: Analysis, model: Function) -> bool:
    fields = (name for cls in analysis.classes.own(model) for name in (*cls.variables, *cls.declared))
    return is_person(model) or _name_an_owner(fields)


def is_person(model: Function) -> bool:
    return bool(_PEOPLE.intersection(names.words(model.name)))


def is_owned_in_sql(tables: Tables, statement: str) -> bool:
    for table in _TABLE.findall(statement):
        singular = {word.removesuffix("s") for word in names.words(table)}
        if singular & (_PEOPLE | _POSSESSIONS) or _name_an_owner(tables.columns(table)):
            return True
    return _name_an_owner(_FILTERED_COLUMN.findall(statement))


def _name_an_owner(fields: Iterable[str]) -> bool:
    """As `owner` and `user_id` do. In a longer name, such as `notify_user_daily`, the person is incidental."""
    spellings = [names.words(field) for field in fields]
    return ("created", "by") in spellings or any(len(words) <= 2 and _PEOPLE.intersection(words) for words in spellings)
