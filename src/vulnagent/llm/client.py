"""One question, from the cache, the batch folder or the server."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Self, TypeVar

from vulnagent.analysis.runtime import tidy
from vulnagent.core.extras import missing
from vulnagent.core.model import DRY_RUN, ModelUsage, PlannedRequest
from vulnagent.core.settings import Settings
from vulnagent.llm import replies, wording
from vulnagent.llm.batch import Batch
from vulnagent.llm.budget import Budget, Price, Reservation
from vulnagent.llm.cache import ReplyCache, key_of
from vulnagent.llm.endpoint import Endpoint, check
from vulnagent.llm.exchange import Failure, Request, Response, Unanswered
from vulnagent.llm.ledger import Ledger
from vulnagent.llm.replies import Reply
from vulnagent.llm.turns import Turns

if TYPE_CHECKING:
    from vulnagent.llm.server import Server

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_LIKELY_REPLY = 300
_REMINDER = (
    "\n\nYour last reply to this could not be read. Be brief, and write only the JSON object, in the form given."
)
_FAILED, _SPENT = "the model did not answer", "the budget ran out"


class Client:
    def __init__(self, settings: Settings, mask: Callable[[str], str], earlier: ModelUsage | None = None) -> None:
        self._settings, self._mask = settings, mask
        check(settings)
        self._endpoint = Endpoint.of(settings)
        price = Price.find(self._endpoint, settings.llm)
        self._budget, self.ledger, self._turns = Budget(settings, price), Ledger(settings, price, earlier), Turns()
        self._batch = Batch(settings.batch, self._endpoint, settings) if settings.batch else None
        self._cache = ReplyCache() if settings.cache and not self._batch else None
        self._server: Server | None = None
        self._follows_others = bool(earlier and earlier.planned)
        self.warnings = self._batch.warnings if self._batch else []
        self._budget.spend(self.usage.prompt_tokens, self.usage.reply_tokens)
        for planned in self.usage.planned:
            self._budget.spend(planned.prompt_tokens, planned.reply_tokens)
        if settings.max_cost is not None and price is None:
            remedy = "--set llm.input_price=USD --set llm.output_price=USD, for a million tokens"
            message = f"--max-cost cannot be kept, since the model's price is unknown; give it with {remedy}"
            self.ledger.failed(Failure(message, final=True))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._hang_up()
        if self._batch and not self._settings.dry_run and error is None:
            try:
                self._batch.save(append=self._follows_others)
            except Failure as failure:
                self.ledger.failed(failure)

    @property
    def usage(self) -> ModelUsage:
        return self.ledger.usage

    def each(self, work: Callable[[_Job], _Result], jobs: Sequence[_Job]) -> list[_Result]:
        """Runs jobs that ask questions, several at a time. An earlier job has the first call on the budget."""
        if self._batch or self._settings.dry_run:
            return [work(job) for job in jobs]
        return self._turns.run(work, jobs, self._settings.llm.concurrency, self._abandon)

    def ask(
        self, prompt: Path, material: Mapping[str, str], reply: type[Reply], *, subject: str = "", stage: str = "agents"
    ) -> Reply:
        """`subject` names the request in a dry run, and `stage` is charged for it. Raises Unanswered."""
        masked = {self._mask(title): self._mask(text) for title, text in material.items()}
        request = Request(wording.instructions(prompt, reply), wording.fenced(masked))
        key = key_of(request, self._endpoint, self._settings)
        if self._cache and (kept := replies.read(self._cache.get(key) or "", reply)) is not None:
            self.ledger.reused()
            return kept
        plan = PlannedRequest(prompt.stem, subject, request.tokens, _LIKELY_REPLY, None)
        response = self._obtain(request, plan, stage)
        answer = replies.read(response.text, reply, cut_off=response.cut_off)
        if answer is None and (self._batch or self.ledger.reminders_help):
            response = self._obtain(replace(request, material=request.material + _REMINDER), plan, stage)
            answer = replies.read(response.text, reply, cut_off=response.cut_off)
        if answer is None:
            self.ledger.malformed(cut_off=response.cut_off)
            raise Unanswered("the model's reply could not be read")
        self.ledger.understood()
        if self._cache:
            self._cache.put(key, answer.model_dump_json(by_alias=True))
        return answer

    def _obtain(self, request: Request, plan: PlannedRequest, stage: str) -> Response:
        tidy()
        key = key_of(request, self._endpoint, self._settings)
        response = self._batch.reply(key) if self._batch else None
        if response is None and (self._batch or self._settings.dry_run):
            self._defer(key, request, plan)
            raise Unanswered(DRY_RUN if self._settings.dry_run else "it awaits a reply", deferred=True)
        response = response or self._send(request, stage)
        counts = (
            response.prompt_tokens or request.tokens,
            response.reply_tokens or wording.estimate_tokens(response.text),
        )
        self._budget.spend(*counts)
        self._budget.learn(request.tokens, response.prompt_tokens)
        self.ledger.paid(stage, *counts)
        return response

    def _defer(self, key: str, request: Request, plan: PlannedRequest) -> None:
        if self._settings.dry_run:
            self._budget.release(reservation := self._reserve(request))
            likely = min(plan.reply_tokens, reservation.reply_tokens)
            self._budget.spend(request.tokens, likely)
            self.ledger.plan(
                replace(plan, reply_tokens=likely, instructions=request.instructions, material=request.material)
            )
        elif self._batch and not self._batch.holds(key):
            reservation = self._reserve(request)
            self._batch.add(key, request, reservation.reply_tokens)
            self.ledger.plan(replace(plan, reply_tokens=reservation.reply_tokens))

    def _send(self, request: Request, stage: str) -> Response:
        reservation, start = self._reserve(request), perf_counter()
        try:
            server = self._server = self._server or self._connect()
            with self._turns.aside():
                return server.send(request, reservation.reply_tokens)
        except Failure as failure:
            self.ledger.failed(failure)
            raise Unanswered(_FAILED) from failure
        finally:
            self._budget.release(reservation)
            self.ledger.seconds[stage] += perf_counter() - start

    def _reserve(self, request: Request) -> Reservation:
        """Waits for the requests under way if they may free enough, or if the server has yet to show that it works."""
        granted: list[Reservation] = []

        def is_settled() -> bool:
            is_alone = not self._turns.away
            if self.ledger.stopped or self.ledger.spent_limit:
                return True
            if is_alone or (self._server and self._server.has_answered):
                granted.extend(filter(None, [self._budget.reserve(request.tokens, may_shorten=is_alone)]))
            return is_alone or bool(granted)

        self._turns.queue(is_settled)
        if granted:
            return granted[0]
        if not self.ledger.stopped:
            self.ledger.spent_limit = self.ledger.spent_limit or self._budget.limit(request.tokens)
        raise Unanswered(_FAILED if self.ledger.stopped else _SPENT)

    def _connect(self) -> Server:
        try:
            from vulnagent.llm.server import Server

            return Server(self._endpoint, self._settings.llm)
        except ImportError as error:
            raise Failure(missing("llm", "--model"), final=True) from error

    def _abandon(self) -> None:
        self.ledger.stopped = "the scan was interrupted"
        self._hang_up()

    def _hang_up(self) -> None:
        if server := self._server:
            self._server = None
            with suppress(RuntimeError):
                server.close()
