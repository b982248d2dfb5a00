"""Keeps what each sample gave, so that a long run resumes and a second table costs little."""

from __future__ import annotations

import json
import sqlite3
import time
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import TypeAdapter

from vulnagent.core.settings import Settings
from vulnagent.evaluation.observing import Observation
from vulnagent.screening.learned import SHIPPED

_KEPT_SECONDS = 30 * 24 * 3600
_IRRELEVANT = {"jobs", "cache", "max_tokens", "max_cost"}
_OBSERVERS = ("observing.py", "commits.py")
_OBSERVATION = TypeAdapter(Observation)


class Store:
    """One database for each version of the product. One that cannot be used costs only time."""

    def __init__(self, purpose: str, settings: Settings) -> None:
        scorer = SHIPPED.read_bytes() if settings.weights.gamma and SHIPPED.exists() else b""
        libraries = [library.read_bytes() for library in settings.libraries]
        self._key = sha256(ascii((purpose, settings.model_dump(exclude=_IRRELEVANT), libraries)).encode() + scorer)
        self._database = _open() if settings.cache else None

    def get(self, text: str) -> Observation | None:
        if self._database:
            with suppress(sqlite3.Error, ValueError):
                for (value,) in self._database.execute("SELECT value FROM seen WHERE key = ?", [self._key_of(text)]):
                    return _OBSERVATION.validate_json(value)
        return None

    def put(self, text: str, seen: Observation) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.execute(
                    "REPLACE INTO seen VALUES (?, ?)", (self._key_of(text), json.dumps(asdict(seen)))
                )

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _key_of(self, text: str) -> bytes:
        (key := self._key.copy()).update(text.encode())
        return key.digest()


def _open() -> sqlite3.Connection | None:
    folder = user_cache_path("vulnagent", appauthor=False) / "bench"
    with suppress(OSError, sqlite3.Error):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file in folder.iterdir():
            if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                file.unlink()
        database = sqlite3.connect(folder / f"{_product()}.sqlite", isolation_level=None)
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE IF NOT EXISTS seen (key BLOB PRIMARY KEY, value TEXT)")
        return database
    return None


@cache
def _product() -> str:
    """Stands for all the code and data that an observation can depend on."""
    package, digest = Path(__file__).parents[1], sha256()
    for file in sorted(package.rglob("*.*")):
        part = file.relative_to(package).parts[0]
        is_apart = part in ("cli", "reports", "workflows", "evaluation") and file.name not in _OBSERVERS
        if file.is_file() and not (is_apart or file.suffix == ".pyc" or file.name == SHIPPED.name):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
