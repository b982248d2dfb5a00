"""C and C++ bind their names while they are lowered, which leaves the engine little to ask."""

from __future__ import annotations

from vulnagent.analysis.program import Unit


class CLinker:
    def __init__(self) -> None:
        self.prelude = "libc"
        self.main = "main"
        self.constructor = ""
        self.protocols: dict[str, str] = {}

    def find(self, importer: str, name: str) -> Unit | None:
        return None

    def child(self, unit: Unit, name: str) -> Unit | None:
        return None

    def units(self) -> list[Unit]:
        return []
