"""Asks a language model for typed replies, within a budget. It knows nothing of vulnerabilities.

    class Patch(BaseModel):
        code: str = Field(description="the whole function, mended")

    with Client(settings, mask) as client:
        try:
            patch = client.ask(PROMPTS / "patch.md", {"Code": code, "Flaw": message}, Patch, subject="app.py:12")
        except Unanswered as error:
            ...  # error.reason is a short clause; error.deferred means a dry run, or a batch that awaits replies
    usage = client.usage  # tokens and cost; usage.problem is the one message for all that went wrong

The prompt is a file of instructions. The material is untrusted text by title: each part goes through `mask` and into
a fence that it cannot close. The reply's form is told to the model from the type and its fields' descriptions.

Caching, retries, `--max-tokens`, `--max-cost`, `--dry-run` and `--batch` all happen inside `ask`. Only a malformed
`--model` or `--base-url` raises `UsageError`. A missing key or extra, or a dead server, makes `ask` raise `Unanswered`.

A step of a scan writes `with consult(audit) as client:` (`pipeline/consulting.py`). That masks the program's secrets,
goes on from what earlier steps spent, and records tokens, cost and any problem in the audit. Elsewhere, pass
`fusion.redaction.Redactor(secrets)` as the mask, and an earlier report's `model` as `earlier` to share its budget.
"""

from vulnagent.llm.client import Client
from vulnagent.llm.exchange import Unanswered
from vulnagent.llm.wording import PROMPTS, estimate_tokens

__all__ = ["PROMPTS", "Client", "Unanswered", "estimate_tokens"]
