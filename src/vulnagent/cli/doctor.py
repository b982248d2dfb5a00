"""`vulnagent doctor`."""

import platform
from itertools import chain
from typing import Annotated

from typer import Exit, Option

from vulnagent.cli.arguments import BaseUrl
from vulnagent.core.errors import UsageError

_STYLES = {"ok": "bold green", "absent": "bold yellow", "broken": "bold red"}


def doctor(
    model: Annotated[
        str | None, Option(metavar="PROVIDER:NAME", help="Send this model one short request, with no code.")
    ] = None,
    base_url: BaseUrl = None,
) -> None:
    """Say what works on this machine, and how to mend the rest.

    Exits with 1 if a grammar, the settings or the named model is broken, and otherwise with 0.

    \b
    Examples:
      vulnagent doctor
      vulnagent doctor --model ollama:qwen3
    """
    from vulnagent.core.settings import Settings
    from vulnagent.llm.endpoint import check
    from vulnagent.reports import tool
    from vulnagent.reports.destination import StandardOutput
    from vulnagent.reports.page import Page
    from vulnagent.workflows.doctor import Check, examine
    from vulnagent.workspace.configuration import load_settings

    flags = {name: value for name, value in {"model": model, "base_url": base_url}.items() if value is not None}
    try:
        settings, first = load_settings([], flags), Check("settings", "ok", "yours and this folder's are valid")
    except UsageError as error:
        settings, first = Settings(model=model, base_url=base_url), Check("settings", "broken", str(error))
    check(settings)

    destination, is_broken = StandardOutput(), False
    destination.write(f"vulnagent {tool.version()}, on Python {platform.python_version()} and {platform.system()}\n")
    for each in chain([first], examine(settings)):
        page = Page(destination.medium)
        page.line((f"{each.state:<8}", _STYLES[each.state]), (f"{each.name:<16}", "bold"), each.detail)
        if each.remedy:
            page.line(" " * 24, ("to mend: ", "bold"), each.remedy)
        destination.write(str(page))
        is_broken |= each.state == "broken"
    raise Exit(int(is_broken))
