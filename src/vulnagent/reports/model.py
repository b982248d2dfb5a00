"""What a text report says of the model's part."""

from __future__ import annotations

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence

from vulnagent.core.model import DRY_RUN, ModelUsage, PlannedRequest, Unreviewed
from vulnagent.core.report import Report
from vulnagent.reports.diagnostic import is_models
from vulnagent.reports.page import Page, counted

_MOST_LISTED = 10


def summary(page: Page, report: Report) -> None:
    if (usage := report.model) is None:
        return
    if usage.dry_run:
        _requests(page, usage.planned)
    for sentence in sentences(report):
        page.line(sentence)
    _unreviewed(page, [region for region in usage.unreviewed if region.reason != DRY_RUN])


def sentences(report: Report) -> Iterator[str]:
    if (usage := report.model) is None:
        return
    if usage.dry_run:
        yield f"Dry run, so nothing was sent. {usage.name} would get {_planned(usage.planned, 'about')}."
        yield "Its replies may lead to more: experts after the Router, code that it asks for, and the Sceptic."
    else:
        yield f"Model: {usage.name}. {_spent(usage)}."
        if usage.planned:
            yield f"Waiting: {_planned(usage.planned, 'at most')}."
        if usage.requests or usage.cached:
            rate = usage.early_exit_rate
            alone = "" if rate is None else f" Analysis settled {rate:.0%} of its own claims without it."
            yield f"It {', '.join(_effects(report, usage))}.{alone}"
    if usage.knowledge_file:
        option = shlex.quote(f"libraries={usage.knowledge_file}")
        yield f"It drafted a library file. Review it, then scan with --set {option}"


def _spent(usage: ModelUsage) -> str:
    cached = f" and {usage.cached:,} from the cache" if usage.cached else ""
    cost = "" if usage.cost is None else f", {_dollars(usage.cost)}"
    replies = f"{usage.requests:,} {'reply' if usage.requests == 1 else 'replies'}"
    return f"{replies}{cached}, {counted(usage.prompt_tokens + usage.reply_tokens, 'token')}{cost}"


def _effects(report: Report, usage: ModelUsage) -> Iterator[str]:
    yield f"reviewed {counted(usage.reviewed, 'region')}"
    yield f"added {counted(sum(map(is_models, report.findings)), 'finding')}"
    yield f"disputed {sum(finding.disputed for finding in report.findings):,}"
    if usage.ungrounded:
        yield f"and made {counted(usage.ungrounded, 'claim')} that the code does not bear out (dropped)"


def _planned(requests: Sequence[PlannedRequest], bound: str) -> str:
    prompts, replies = sum(r.prompt_tokens for r in requests), sum(r.reply_tokens for r in requests)
    size = f"{counted(len(requests), 'request')}: about {prompts:,} prompt tokens and {bound} {replies:,} in replies"
    if any(request.cost is None for request in requests):
        return f"{size}; the cost is unknown without llm.input_price and llm.output_price"
    return f"{size}, at a cost of {bound} {_dollars(sum(request.cost or 0 for request in requests))}"


def _dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.4f}"


def _requests(page: Page, requests: Sequence[PlannedRequest]) -> None:
    """Each agent's instructions once, and all the material."""
    texts = [(f"Instructions for {agent}", text) for agent, text in {r.agent: r.instructions for r in requests}.items()]
    for number, request in enumerate(requests, 1):
        size = counted(request.prompt_tokens, "token")
        texts.append((f"Request {number}, to {request.agent}: {request.subject} (about {size})", request.material))
    for heading, text in texts:
        page.line()
        page.line((heading, "bold"))
        for line in text.split("\n"):
            page.line("  ", line.expandtabs(4))
    page.line()


def _unreviewed(page: Page, regions: Sequence[Unreviewed]) -> None:
    by_reason = defaultdict(list)
    for region in regions:
        by_reason[region.reason].append(f"{region.path}:{region.line} {region.function}")
    for reason, places in by_reason.items():
        page.line(f"Not reviewed, since {reason}: {counted(len(places), 'region')}.")
        for place in places[:_MOST_LISTED]:
            page.line((f"  {place}", "dim"))
        if places[_MOST_LISTED:]:
            page.line((f"  and {len(places) - _MOST_LISTED:,} more, which --format json lists", "dim"))
