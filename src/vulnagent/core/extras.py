"""The optional parts, and the command that installs one."""

from __future__ import annotations

import json
import os
import shlex
import sys
from importlib import metadata
from importlib.util import find_spec
from urllib.parse import urlsplit

from vulnagent.core.errors import UsageError

EXTRAS = {
    "llm": ("pydantic_ai",),
    "mcp": ("mcp",),
    "cluster": ("distributed",),
    "eval": ("sklearn", "matplotlib"),
    "encoders": ("torch", "transformers"),
}
"""The modules by which each is known."""


def is_installed(extra: str) -> bool:
    return all(map(find_spec, EXTRAS[extra]))


def need(extra: str, feature: str) -> None:
    if not is_installed(extra):
        raise UsageError(missing(extra, feature))


def missing(extra: str, feature: str) -> str:
    return f"{feature} needs the {extra} extra: {install_command(extra)}"


def install_command(extra: str = "") -> str:
    """It names the place that this copy came from: the project is on no index, where its name could be a stranger's."""
    installed, wanted = metadata.distribution("vulnagent-x"), f"[{extra}]" if extra else ""
    python = shlex.quote(sys.executable)
    # An environment that uv made has no pip.
    is_uv = (installed.read_text("INSTALLER") or "").strip() == "uv"
    install = f"uv pip install --python {python}" if is_uv else f"{python} -m pip install"

    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    url = origin.get("url", "")
    if vcs := origin.get("vcs_info"):
        return f"{install} " + shlex.quote(f"vulnagent-x{wanted} @ {vcs['vcs']}+{url}@{vcs['commit_id']}")
    if url and not url.startswith("file:"):
        return f"{install} " + shlex.quote(f"vulnagent-x{wanted} @ {url}")

    from urllib.request import url2pathname  # slow to import

    if os.path.exists(path := url2pathname(urlsplit(url).path)):
        editable = " -e" if origin.get("dir_info", {}).get("editable") else ""
        return f"{install}{editable} {shlex.quote(path + wanted)}"
    return f"in a clone of the project, run {install} '.{wanted}'"
