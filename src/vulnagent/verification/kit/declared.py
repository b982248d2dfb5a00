"""Ordinary values for the fields of a form, a serialiser or a schema."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .inputs import example
from .watch import PLAIN

_HOLDERS = ("base_fields", "_declared_fields", "__fields__", "__dataclass_fields__")
_BY_KIND = {
    "Integer": 1,
    "Float": 1,
    "Decimal": 1,
    "Related": 1,
    "Boolean": True,
    "Email": f"{PLAIN}@example.com",
    "URL": f"http://{PLAIN}.example.com/",
    "DateTime": "2024-01-01 00:00:00",
    "Date": "2024-01-01",
    "IPAddress": "127.0.0.1",
}


def declared_fields(cls: Any) -> Iterator[tuple[str, Any]]:
    """Each name, and a value that its type accepts; None for any text."""
    with suppress(Exception):
        document = cls.model_json_schema()
        yield from example(document, document).items()
        return
    with suppress(Exception):  # Django REST framework makes a model's fields only for an instance
        if any(base.__name__ == "ModelSerializer" for base in cls.__mro__):
            yield from ((name, _value(field)) for name, field in cls().fields.items() if not field.read_only)
    for holder in _HOLDERS:
        with suppress(Exception):
            yield from ((name, _value(field)) for name, field in getattr(cls, holder).items())
    for base in cls.__mro__:
        yield from (
            (name, _value(field)) for name, field in vars(base).items() if type(field).__name__ == "UnboundField"
        )


def _value(field: Any) -> Any:
    with suppress(Exception):
        choices = field.kwargs["choices"] if hasattr(field, "kwargs") else field.choices
        keys = (choice[0] if isinstance(choice, (tuple, list)) else choice for choice in choices)
        return next(str(key) for key in keys if key)
    kind = getattr(field, "field_class", type(field)).__name__
    return next((value for word, value in _BY_KIND.items() if word in kind), None)
