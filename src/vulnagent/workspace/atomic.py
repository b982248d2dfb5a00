"""Replaces a file whole or not at all."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory


def replace_file(path: Path, content: str | bytes) -> None:
    # A draft in a folder of its own gets the usual permissions; a temporary file would be private.
    with TemporaryDirectory(prefix=".vulnagent-", dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        if path.exists():
            shutil.copymode(path, draft)
        os.replace(draft, path)
