"""Rewrites as PHP the part of a Twig template that can print input unescaped: outputs, loops, `set` and includes."""

from __future__ import annotations

import re

from vulnagent.languages.php.rewriting import Rewrite

_TAG = re.compile(rb"(?s)\{(?:#.*?(?:#\}|\Z)|([{%])[-~]?\s*(.*?)(?:[-~]?[}%]\}|\Z))")
_QUOTED = re.compile(rb"""(?s)'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\"""")
_PATH = re.compile(rb"(?<![\w.])[A-Za-z_]\w*+(?:\.\w+){0,3}+(?!\s*:)")
_REQUEST = re.compile(rb"""app\.request\.(?:(?:query|request)\.)?get\(\s*(['"]\w+['"])\s*\)""")
_FILTER = re.compile(rb"\|\s*(\w+)")
_UNREAD = re.compile(rb"\w\(|[?\[]")
"""A call, a condition or an index, of which we cannot tell what it prints."""
_LOOP = re.compile(rb"(?s)for\s+(?:\w+\s*,\s*)?([A-Za-z_]\w*)\s+in\s+(.*)")
_SET = re.compile(rb"(?s)set\s+([A-Za-z_]\w*)\s*=(.*)")
_INCLUDE = re.compile(rb"""(?:include|extends|embed)[\s(]+(['"][\w@./-]+['"])""")
_PASSED = re.compile(rb"""[{,]\s*['"]?(\w+)['"]?\s*:([^,{}]+)""")
_UNKNOWN = b"$__unknown"
_KEEP_MARKUP = {
    b"raw", b"upper", b"lower", b"title", b"capitalize", b"trim", b"default", b"slice", b"join", b"trans", b"format",
}  # fmt: skip


def rewrite(data: bytes) -> Rewrite:
    data = data.replace(b"<?", b"<!")
    code, loops, escapes = Rewrite(data), 0, True
    for tag in _TAG.finditer(data):
        words, statement = (tag[2] or b"").strip(), b";"
        if included := _INCLUDE.match(words):
            passed = (b"'%b' => %b" % (name, _value(value)) for name, value in _PASSED.findall(words[included.end() :]))
            statement = b"__twig(%b, [%b]);" % (included[1], b", ".join(passed))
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
    """All that it names, joined. One filter or function that may escape makes the whole unknown."""
    parameters = [b"$_GET[%b]" % name for name in _REQUEST.findall(expression)]
    code = _QUOTED.sub(b" ", _REQUEST.sub(b" ", expression))
    operands = _FILTER.sub(b" ", code)
    if not _KEEP_MARKUP.issuperset(_FILTER.findall(code)) or _UNREAD.search(operands):
        return _UNKNOWN
    return b" . ".join([*parameters, *map(_path, _PATH.findall(operands))]) or _UNKNOWN


def _path(path: bytes) -> bytes:
    first, *keys = path.split(b".")
    value = b"$" + first
    for key in keys:
        value = b"(%b['%b'] ?? %b->{'%b'})" % (value, key, value, key)
    return value
