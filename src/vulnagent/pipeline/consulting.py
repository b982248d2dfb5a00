"""Opens a model for one step of a scan."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from vulnagent.fusion.redaction import Redactor, suspected
from vulnagent.llm import Client
from vulnagent.pipeline.audit import Audit


def redactor(audit: Audit) -> Redactor:
    """For the whole program, since a model is also shown code outside the target.

    The made-up passwords of tests are hidden where they are written, and not wherever else those words occur.
    """
    modules = audit.analysis.program.modules.values()
    sources = (m.source for m in modules if not (m.body in audit.regions and audit.regions[m.body].is_test))
    written = (secret for source in sources for secret in suspected(source.text((0, len(source.data)))))
    return Redactor([*audit.panel.all_secrets, *written])


@contextmanager
def consult(audit: Audit, mask: Redactor | None = None) -> Iterator[Client]:
    """All the steps of a scan share one budget, and one message for what went wrong."""
    earlier = audit.model
    with Client(audit.settings, mask or redactor(audit), earlier) as client:
        yield client
    audit.model = usage = client.usage
    for stage, tokens in client.ledger.tokens.items():
        audit.clock.spend(stage, tokens, client.ledger.dollars[stage])
    audit.warnings += [warning for warning in client.warnings if warning not in audit.warnings]
    if earlier and earlier.problem in audit.problems:
        audit.problems.remove(earlier.problem)
    if usage.problem:
        audit.problems.append(usage.problem)
