"""Turns a prompt file, untrusted material and a reply's type into the two texts of a request."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import BaseModel

PROMPTS = Path(__file__).parent / "prompts"
JOINER = "\u2060"
"""Invisible. It is put inside text that a server would take for one of its chat template's own tokens."""

_BYTES_PER_TOKEN = 3
"""Numbered code is denser than prose, and a budget is better served by too high a guess."""
_INCLUDE = re.compile(r"^@include (\S+)$", re.MULTILINE)
_INSIDE_CHAT_TOKEN = re.compile(r"(?<=<)(?=[|\uff5c]|/?s>|(?:start|end)_of_turn>|</?SYS>>)|(?<=\[)(?=/?INST\])")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\ud800-\udfff\U000e0000-\U000e007f]")
"""These break or reorder a line, cannot be encoded, or spell text that a person does not see."""


def estimate_tokens(text: str) -> int:
    return len(text.encode(errors="replace")) // _BYTES_PER_TOKEN + 1


@cache
def instructions(prompt: Path, reply: type[BaseModel]) -> str:
    schema = reply.model_json_schema()
    form = _sketch(schema, schema.get("$defs", {}))
    return f"{_read(prompt)}\n\n{_read(PROMPTS / 'ground-rules.md')}\n{form}"


def fenced(material: Mapping[str, str]) -> str:
    """The fence's mark is a hash of all that it encloses, so no text can hold its own end."""
    parts = {" ".join(title.split()): _inert(text) for title, text in material.items() if text}
    mark = sha256(json.dumps(parts).encode()).hexdigest()[:12]
    return "\n\n".join(f"BEGIN {mark} {_inert(title)}\n{text}\nEND {mark}" for title, text in parts.items())


def _inert(text: str) -> str:
    return _INSIDE_CHAT_TOKEN.sub(JOINER, _CONTROL.sub("\ufffd", text))


def _read(prompt: Path) -> str:
    text = prompt.read_text(encoding="utf-8").strip()
    return _INCLUDE.sub(lambda match: _read(prompt.with_name(match[1])), text)


def _sketch(schema: Mapping[str, Any], definitions: Mapping[str, Any]) -> str:
    """An outline of the JSON. Small models follow it better than a schema, which they tend to repeat."""
    if "$ref" in schema:
        return _sketch(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    kind, about = schema.get("type", "value"), schema.get("description")
    if "anyOf" in schema:
        return " or ".join(_sketch({"description": about, **option}, definitions) for option in schema["anyOf"])
    if "properties" in schema:
        fields = (f'"{name}": {_sketch(field, definitions)}' for name, field in schema["properties"].items())
        return f"{{{', '.join(fields)}}}"
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if kind == "array":
        return f"[{_sketch({'description': about, **schema.get('items', {})}, definitions)}, ...]"
    return "null" if kind == "null" else f'"<{about or "text"}>"' if kind == "string" else f"<{about or kind}>"
