"""The markers that are sent. Each only shows that it got out of its place; none does anything there."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Callable, Iterator
from urllib.parse import quote

from .addresses import ELSEWHERE
from .clues import Clues
from .watch import MARK, PLAIN

_UP = "../" * 12
_CALL = f"{PLAIN}({MARK})"
_ADDRESSES = [f"{start}{ELSEWHERE}/" for start in ("http://", "https://", "//", "/", "/\\", "///", "", "@", ".")]
_PATHS = [_UP + MARK, f"/{MARK}", "....//" * 12 + MARK, f"{PLAIN}/{_UP}{MARK}", "..\\" * 12 + MARK]
PAYLOADS = {
    "SqlJudge": [
        *(f"1{quote_} OR {MARK}={quote_}" for quote_ in ("'", '"', "`")),
        f"1 OR {MARK}",
        f"1'OR({MARK})OR'",
        f"(1)OR({MARK})",
        f"1\\' OR {MARK} -- ",
    ],
    "CommandJudge": [
        f"{PLAIN};{MARK}",
        f"$({MARK})",
        f"';{MARK};'",
        f"{PLAIN}|{MARK}",
        f"`{MARK}`",
        f"{PLAIN}\n{MARK}",
        f"{PLAIN}&{MARK}",
        f'";{MARK};"',
        f"{MARK} {PLAIN}",
    ],
    "ArgumentJudge": [f"--{MARK}", f"{PLAIN} --{MARK}"],
    "CodeJudge": [_CALL, f"'+str({_CALL})+'", f'"+str({_CALL})+"', f"x={_CALL}", f"1\n{_CALL}"],
    "TemplateJudge": [f"{{{{{MARK}}}}}", f"${{{MARK}}}", f"{{%if {MARK}%}}{{%endif%}}"],
    "ObjectJudge": [
        f"c{MARK}\nMarker\n(tR.",
        f"!!python/object/apply:{MARK}.Marker []",
        f"!!python/object/new:{MARK}.Marker []",
        json.dumps({"py/reduce": [{"py/type": f"{MARK}.Marker"}, {"py/tuple": []}]}),
    ],
    "PathJudge": _PATHS,
    "ProbeJudge": _PATHS,
    "HostJudge": _ADDRESSES,
    "RedirectJudge": [*_ADDRESSES, f"https:{ELSEWHERE}"],
    "PageJudge": [
        f"<{MARK}>",
        f'" on{MARK}="',
        f"' on{MARK}='",
        f"{PLAIN} on{MARK}=1",
        f"javascript:{MARK}()",
        f"1;{MARK}()",
        f"';{MARK}();'",
        f'";{MARK}();"',
        f"--></script></textarea></title><{MARK}>",
    ],
}
PAYLOADS["TemplatePageJudge"] = PAYLOADS["PageJudge"]

_ENCODINGS: dict[str, Callable[[bytes], bytes]] = {
    "b64decode": base64.b64encode,
    "decodebytes": base64.b64encode,
    "urlsafe_b64decode": base64.urlsafe_b64encode,
    "fromhex": lambda data: data.hex().encode(),
    "unhexlify": lambda data: data.hex().encode(),
    "decompress": lambda data: base64.b64encode(zlib.compress(data)),
    "unquote": lambda data: quote(data, safe="").replace(".", "%2E").encode(),
    "unquote_plus": lambda data: quote(data, safe="").replace(".", "%2E").encode(),
    "unescape": lambda data: "".join(f"&#{byte};" for byte in data).encode(),
}


def encoded(text: str, clues: Clues) -> Iterator[str]:
    """As it is, and as each decoder that the code names would want it."""
    yield text
    for decoder, encode in _ENCODINGS.items():
        if decoder in clues.names:
            yield encode(text.encode()).decode()


def dressed(payload: str, clues: Clues) -> Iterator[str]:
    """With what the code's checks look for at the start, at the end or between fields."""
    for word in clues.parts:
        yield from (word + payload, payload + word, word + payload + word)
        if ELSEWHERE in payload and "." in word and payload.startswith("@"):
            yield f"https://{word}{payload}"
    for value in [value for value in clues.values if isinstance(value, str)][:4]:
        yield from (f"{value}{separator}{payload}" for separator in clues.separators)
        yield from (f"{payload}{separator}{value}" for separator in (*clues.separators, "/"))
    for separator in clues.separators:
        yield separator.join([payload] * 2)
        yield separator.join([payload] * 3)
    for start in clues.parts[:3]:
        yield from (start + payload + end for end in clues.parts[:3] if end != start)
    yield from (f"1{payload}", f"A{payload}", f"127.0.0.1{payload}", f"{payload}@example.com", f"{payload}.txt")
