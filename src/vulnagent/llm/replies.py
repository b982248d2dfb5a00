"""Finds the typed reply in whatever a model wrote."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from pydantic import BaseModel, ValidationError

Reply = TypeVar("Reply", bound=BaseModel)

_TAGS = "think|thinking|thought|reasoning"
_REASONING = re.compile(rf"<({_TAGS})>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_OBJECT = re.compile(r'\{\s*["}]')
_BEGINS_WITH_OBJECT = re.compile(r"\s*(```\w*\s*)?\{")
_MOST_STARTS = 500
_DECODER = json.JSONDecoder(strict=False)  # models put raw line ends in strings


def read(text: str, reply: type[Reply], *, cut_off: bool = False) -> Reply | None:
    """The last object that fits. One inside reasoning tags counts only if there is no other.

    In a reply that was cut off, any object may be a draft, except one that it begins with.
    """
    spoken = _REASONING.sub("", text)
    if cut_off:
        candidates = list(islice(_objects(spoken), 1 if _BEGINS_WITH_OBJECT.match(spoken) else 0))
    else:
        candidates = [*_objects(text), *_objects(spoken)]
    for found in reversed(candidates):
        with suppress(ValidationError):
            return reply.model_validate(found)
    return None


def _objects(text: str) -> Iterator[object]:
    end = 0
    for start in islice(_OBJECT.finditer(text), _MOST_STARTS):
        if start.start() >= end:
            try:
                found, end = _DECODER.raw_decode(text, start.start())
                # Half a surrogate pair is valid JSON, and no report could be written with it.
                yield json.loads(json.dumps(found, ensure_ascii=False).encode(errors="replace"))
            except (ValueError, RecursionError):
                continue
