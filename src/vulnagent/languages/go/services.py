"""Recognises the methods of a gRPC service. Generated code registers them, by means that we cannot follow."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.analysis import ir

_STUB = re.compile(r"Unimplemented\w+Server")
"""What the generator has each implementation embed."""
_RUNTIMES = ("google.golang.org/grpc", "github.com/twitchtv/twirp", "connectrpc.com/connect")


def procedures(module: ir.Module) -> Iterator[ir.Function]:
    if module.path.endswith(".pb.go"):
        return
    has_runtime = any(name.startswith(_RUNTIMES) for name in module.dependencies)
    for method in module.functions:
        if method.kind is not ir.Kind.METHOD or method.abstract or not method.name[:1].isupper():
            continue
        types = [getattr(parameter.annotation, "name", "") for parameter in method.parameters[1:]]
        if len(types) == 2 and types[0] == "Context" and method.parent:
            is_service = any(_STUB.fullmatch(getattr(base, "name", "")) for base in method.parent.bases)
            if is_service or (has_runtime and types[1].endswith(("Request", "Req"))):
                yield method
