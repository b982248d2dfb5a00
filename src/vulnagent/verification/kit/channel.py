"""How an observer tells the scanner what it saw."""

from __future__ import annotations

import json
import os

CHANNEL = "VULNAGENT_CHANNEL"
KEY_LENGTH = 32


class Channel:
    """Opened before the project's code runs. Outside the scanner's sandbox it leads nowhere."""

    def __init__(self) -> None:
        self._stream = int(os.environ.pop(CHANNEL, -1))
        self.is_open = self._stream >= 0
        if self.is_open:
            os.set_inheritable(self._stream, False)
            self._key = os.read(self._stream, KEY_LENGTH)

    def tell(self, **report: object) -> None:
        if self.is_open:
            with open(self._stream, "wb", closefd=False) as stream:
                stream.write(b"\n" + self._key + json.dumps(report).encode() + b"\n")
