"""Rewrites as PHP the part of a Twig template that can print input unescaped: paths, loops, `set` and includes."""

from __future__ import annotations

import re

from vulnagent.languages.php.rewriting import Rewrite

_TAG = re.compile(rb"(?s)\{(?:#.*?(?:#\}|\Z)|([{%])[-~]?\s*(.*?)(?:[-~]?[}%]\}|\Z))")
_PATH = re.compile(rb"[A-Za-z_]\w*(\.\w+){0,3}")
_REQUEST = re.compile(rb"""app\.request\.(?:(?:query|request)\.)?get\(\s*(['"]\w+['"])\s*\)""")
_LOOP = re.compile(rb"(?s)for\s+(?:\w+\s*,\s*)?([A-Za-z_]\w*)\s+in\s+(.*)")
_SET = re.compile(rb"(?s)set\s+([A-Za-z_]\w*)\s*=(.*)")
_INCLUDE = re.compile(rb"""(?:include|extends|embed)[\s(]+(['"][\w@./-]+['"])""")
_UNKNOWN = b"$__unknown"
_KEEP_MARKUP = {b"raw", b"upper", b"lower", b"title", b"capitalize", b"trim", b"default", b"slice", b"join"}


def rewrite(data: bytes) -> Rewrite:
    data = data.replace(b"<?", b"<!")
    code, loops, escapes = Rewrite(data), 0, True
    for tag in _TAG.finditer(data):
        words, statement = (tag[2] or b"").strip(), b";"
        if included := _INCLUDE.match(words):
            statement = b"__twig(%b);" % included[1]
        elif tag[1] == b"{":
            is_raw = not escapes or re.search(rb"\|\s*raw$", words)
            statement = (b"echo %b;" if is_raw else b"echo e(%b);") % _value(words)
        elif words.startswith(b"for "):
            loop, loops = _LOOP.match(words), loops + 1
            statement = b"foreach (%b as $%b) {" % (_value(loop[2]), loop[1]) if loop else b"{"
        elif words == b"endfor" and loops:
            statement, loops = b"}", loops - 1
        elif assignment := _SET.match(words):
            statement = b"$%b = %b;" % (assignment[1], _value(assignment[2]))
        elif words.startswith((b"autoescape", b"endautoescape")):
            escapes = not words.endswith(b"false")
        code.replace(tag.span(), statement)
    code.replace((len(data), len(data)), b"}" * loops + b";")
    return code


def _value(expression: bytes) -> bytes:
    head, *filters = (part.strip() for part in expression.split(b"|"))
    if not _KEEP_MARKUP.issuperset(each.partition(b"(")[0] for each in filters):
        return _UNKNOWN
    if parameter := _REQUEST.fullmatch(head):
        return b"$_GET[%b]" % parameter[1]
    if not _PATH.fullmatch(head):
        return _UNKNOWN
    first, *keys = head.split(b".")
    value = b"$" + first
    for key in keys:
        value = b"(%b['%b'] ?? %b->{'%b'})" % (value, key, value, key)
    return value
