"""Chooses the values to feed a driver: the range analysis's first, then those at the edges of the code's constants."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

from vulnagent.analysis import ir
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.hazard import Choice, Proof
from vulnagent.analysis.ir import Function
from vulnagent.verification.kit.payloads import PAYLOADS
from vulnagent.verification.native.driver import Driver

_EDGES = (0, -1, 1, 2**31 - 1, -(2**31), 2, 100, 255, 65535, 100000, 2**32 - 1, 2**63 - 1)
_LONGEST = 70000
_TEXTS = {
    "format-string": ["%s" * 16, "%s" * 3, "%9$s%15$s"],
    "command-injection": PAYLOADS["CommandJudge"],
    "path-traversal": PAYLOADS["PathJudge"][:3],
}
_READS = re.compile(
    r"\b(stdin|cin|f?scanf|f?gets|f?getw?c|getchar|fgetws|getline|getdelim|f?read|pread|recv\w*|f?open|[io]?fstream)\b"
)
_READS_BINARY = re.compile(r"\b(f?read|pread|recv\w*|f?getc|getchar)\b")
_OF_FAILURES = ("unchecked-allocation", "null-dereference", "double-free", "use-after-free", "memory-leak")


def inputs_for(
    claim: Claim, entry: Function, driver: Driver, functions: Sequence[Function], secrets: Sequence[str]
) -> dict[str, Any]:
    """`functions` are those that the driver may run."""
    on_path = dict.fromkeys(
        (claim.site.function, *(site.function for site, _ in reversed(claim.steps)), *functions[:60])
    )
    code = "\n".join(function.module.source.text(function.span) for function in dict.fromkeys((*on_path, *functions)))
    constants = [node.value for each in on_path for node in ir.expressions(each) if isinstance(node, ir.Constant)]
    tables = (each.initial for function in on_path for each in function.module.globals if each.initial)
    constants += [
        node.value for table in dict.fromkeys(tables) for node in ir.walk(table) if isinstance(node, ir.Constant)
    ]
    numbers = _unique(value for value in constants if isinstance(value, int) and 1 < abs(value) <= _LONGEST)[:8]
    witness = claim.hazard.witness if claim.hazard else ()
    lengths = [choice.number for choice in witness if choice.is_length and 1 < choice.number < _LONGEST]
    values = [
        *_TEXTS.get(claim.rule, ()),
        *(_spelled(choice) for choice in reversed(witness) if choice.number),
        *("A" * size for size in (*(length + 8 for length in lengths), 200, 3000)),
        *map(str, _EDGES[:5]),
        *(str(number) for number in numbers[:4]),
        *map(str, _EDGES[5:]),
        "",
        *(str(number + step) for number in numbers for step in (0, 1, -1)),
        *("A" * (number + step) for number in numbers for step in (0, -1)),
    ]
    texts = [value for value in constants if isinstance(value, str) and 0 < len(value) < 20 and "%" not in value]
    characters = re.findall(r"'([^'\\\n])'", code)
    options = [f"-{letter}" for letter in characters if letter.isalpha() and "getopt" in code]
    words = [
        word
        for word in (*options, *sorted(texts, key=lambda text: not text.strip("-").isalnum()), *characters)
        if word.isascii() and word not in secrets
    ]
    variables = _unique(re.findall(r"""getenv\s*\(\s*"(\w+)\"""", code))
    is_main = entry.name == "main"
    has = {
        "arguments": bool(entry.parameters if is_main else driver.parameters),
        "stdin": driver.reads_data or bool(_READS.search(code + driver.text)),
        "variable": bool(variables),
    }
    read = [_spelled(choice) for choice in witness if choice.parameter is None and choice.source]
    return {
        "values": _unique(values),
        "words": _unique([*words, *(["<input>"] if is_main else [])])[:30],
        "parts": [part for part, is_read in has.items() if is_read],
        "parameters": None if is_main else len(driver.parameters),
        "arguments": read[-1:] if is_main else [_witnessed(claim, *parameter) for parameter in driver.parameters],
        "may_choose_arguments": is_main or _are_arguments_open(claim),
        "lines": read,
        "variable": "".join(read[-1:]),
        "variables": [name for name in variables if not name.startswith(("LD_", "VX_")) and "SAN_" not in name],
        "is_binary": driver.reads_data or bool(_READS_BINARY.search(code)),
        "may_fail": claim.rule in _OF_FAILURES,
    }


def _are_arguments_open(claim: Claim) -> bool:
    """A function that nothing calls may have terms for its callers. Only analysis can say what they allow."""
    if claim.hazard:
        return claim.hazard.proof > Proof.UNPROVEN
    return bool(claim.taint)


def _witnessed(claim: Claim, function: Function, index: int, is_text: bool) -> str:
    hazard = claim.hazard
    witness = hazard.witness if hazard and hazard.origin is function and _are_arguments_open(claim) else ()
    return next((_spelled(choice) for choice in witness if choice.parameter == index), "A" if is_text else "1")


def _spelled(choice: Choice) -> str:
    return "A" * min(max(choice.number, 0), _LONGEST) if choice.is_length else str(choice.number)


def _unique(values: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(values))
