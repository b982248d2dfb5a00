"""`--suggest-knowledge`."""

from __future__ import annotations

from dataclasses import replace
from hashlib import sha256

from platformdirs import user_data_path

from vulnagent.agents.with_model import Listings
from vulnagent.agents.with_model.librarian import Librarian
from vulnagent.llm import Client, Unanswered
from vulnagent.pipeline.audit import Audit


def suggest(audit: Audit, client: Client, listings: Listings) -> None:
    librarian = Librarian(client, audit.analysis, listings, audit.target.regions)

    def ask(names: list[str]) -> list[str] | None:
        try:
            return librarian.rows(names)
        except Unanswered:
            return None

    answers = client.each(ask, librarian.groups)
    rows = [row for answer in answers for row in answer or ()]
    file = _write(audit, librarian.file(rows)) if rows else None
    if not rows and None not in answers:
        cause = "the model proposed nothing" if answers else "the code calls no unknown library"
        audit.warnings.append(f"--suggest-knowledge: {cause}, so no file was written")
    client.ledger.note(
        lambda usage: replace(usage, knowledge_file=file, ungrounded=usage.ungrounded + librarian.ungrounded)
    )


def _write(audit: Audit, text: str) -> str | None:
    """Never over another text, which may be the user's review of an earlier draft."""
    name = f"{audit.workspace.root.name}-{sha256(text.encode()).hexdigest()[:8]}.yaml"
    chosen = audit.settings.llm.knowledge_file
    file = chosen or user_data_path("vulnagent", appauthor=False) / "suggested" / name
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as draft:
            draft.write(text)
    except OSError as error:
        is_there = isinstance(error, FileExistsError) and file.is_file()
        if not is_there or (chosen and file.read_bytes() != text.encode()):
            audit.problems.append(f"the model's suggestions were not written to {file}: {error.strerror}")
            return None
    return str(file)
