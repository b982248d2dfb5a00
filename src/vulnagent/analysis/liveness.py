"""Tells when a huge function is done with a variable, so that its states do not grow with its length."""

from __future__ import annotations

from functools import lru_cache

from vulnagent.analysis import cfg, ir

FEWEST_VARIABLES = 200
"""In a function with fewer, every variable is kept."""


@lru_cache(maxsize=8)
def last_blocks(function: ir.Function) -> dict[str, int]:
    """The last block that needs each variable. Those that are needed to the end are not among them."""
    if function.kind in (ir.Kind.MODULE, ir.Kind.CLASS):
        return {}
    last: dict[str, int] = {}
    kept = {*function.captures, *(parameter.name for parameter in function.parameters)}
    for block, end in zip(function.blocks, cfg.loop_ends(function.blocks), strict=True):
        for node in (node for root in ir.roots(block) for node in ir.walk(root)):
            if isinstance(node, ir.Local):
                last[node.name] = end
            elif isinstance(node, ir.Define):
                kept.update(node.definition.captures)
    return {name: end for name, end in last.items() if name not in kept}
