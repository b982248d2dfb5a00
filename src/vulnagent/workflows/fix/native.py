"""The few rewrites of C and C++ that need no knowledge of the program."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.analysis import ir
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.types import Sort
from vulnagent.workflows.fix.patch import Proposal
from vulnagent.workflows.fix.source import edited

_FORMAT_AT = {"printf": 0, "fprintf": 1, "dprintf": 1, "sprintf": 1, "syslog": 1, "snprintf": 2}
_PERCENT = '"%s"'


def rewrite(claim: Claim) -> Iterator[Proposal]:
    site, module = claim.site, claim.site.function.module
    if claim.rule == "mismatched-release" and re.match(r"delete\s+[^\s\[]", site.text()):
        yield edited(module, "the matching release", [(site.span, site.text().replace("delete", "delete[]", 1))])
    calls = (node for node in ir.expressions(site.function) if isinstance(node, ir.Call) and node.span == site.span)
    written = re.match(r"(?:std::)?(\w+)\s*\(", site.text())
    if not (written and (call := next(calls, None))) or site.span in module.expansions:
        return
    name, arguments = written[1], [module.source.text(argument.value.span) for argument in call.arguments]
    if claim.rule == "format-string" and len(arguments) - 1 == _FORMAT_AT.get(name):
        how, text = "a fixed format", written[0] + ", ".join([*arguments[:-1], _PERCENT, arguments[-1]]) + ")"
    elif name in ("strcpy", "sprintf") and _is_array(call.arguments[0].value) and _is_statement(claim):
        target, *rest = arguments
        how, text = (
            "a bounded copy",
            f"snprintf({', '.join([target, f'sizeof({target})', *[_PERCENT] * (name == 'strcpy'), *rest])})",
        )
    else:
        return
    edits = [(site.span, text)]
    if not re.search(rb"#\s*include\s*<(stdio\.h|cstdio)>", module.source.data) and how == "a bounded copy":
        first = re.search(rb"(?m)^#\s*include", module.source.data)
        edits.append(((first.start() if first else 0,) * 2, "#include <stdio.h>\n"))
    yield edited(module, how, edits)


def _is_array(node: ir.Expr) -> bool:
    """Of a pointer, `sizeof` would give the wrong size."""
    return (
        node.type.sort is Sort.ARRAY and bool(node.type.size) and isinstance(node, ir.Local | ir.Global | ir.Attribute)
    )


def _is_statement(claim: Claim) -> bool:
    """The bounded function returns something else."""
    data, (start, end) = claim.site.function.module.source.data, claim.site.span
    return data[end:].lstrip().startswith(b";") and not re.search(
        rb"([=,?(]|return)\s*\Z", data[max(start - 80, 0) : start]
    )
