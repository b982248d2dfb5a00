"""The baselines that ask a language model. They use the same client, budget and context limit B as ours."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field
from sklearn.feature_extraction.text import TfidfVectorizer

from vulnagent.core.settings import Settings
from vulnagent.evaluation.methods.ours import predicted
from vulnagent.evaluation.methods.setup import Detector, Setup
from vulnagent.evaluation.observing import Observation
from vulnagent.evaluation.samples import Prediction
from vulnagent.fusion.redaction import Redactor, suspected
from vulnagent.llm import Client, Unanswered, estimate_tokens
from vulnagent.screening.tokens import tokens

_PROMPTS = Path(__file__).with_name("prompts")
_MOST_EXAMPLES = 5

_Material = Mapping[str, str]


class Judgement(BaseModel):
    reason: str = Field("", description="one or two sentences")
    lines: list[int] = Field([], description="number of a suspect line, most suspect first")
    probability: Annotated[float, Field(ge=0, le=1, description="probability from 0 to 1 that it is vulnerable")]


class Notes(BaseModel):
    notes: list[str] = Field(description="one point, with its line numbers")


def single_agent(setup: Setup) -> Detector:
    return _detector(setup, "single-agent", _judge_at_once)


def rag(setup: Setup) -> Detector:
    """A lone sample has no repository, so what is retrieved is the most similar fitting rows, with their labels."""
    vectoriser = TfidfVectorizer(analyzer=tokens, sublinear_tf=True)
    labels, index = setup.rows.labels, vectoriser.fit_transform(sample.text for sample in setup.fitting)

    def judge(client: Client, text: str) -> Judgement:
        similarities = (index @ vectoriser.transform([text]).T).toarray().ravel()
        examples, room = dict[str, str](), setup.settings.b
        for position in (-similarities).argsort(kind="stable")[:_MOST_EXAMPLES]:
            if (size := estimate_tokens(example := setup.fitting[position].text)) <= room:
                examples[f"Example {len(examples) + 1}, {'vulnerable' if labels[position] else 'safe'}"] = example
                room -= size
        return client.ask(_PROMPTS / "rag.md", {**examples, **_code(text)}, Judgement)

    known = sha256(b"".join(sample.fingerprint + bytes([sample.label]) for sample in setup.fitting)).hexdigest()
    return _detector(setup, f"rag {known}", judge)


def sequential(setup: Setup) -> Detector:
    return _detector(setup, "sequential", _judge_in_turn)


def _judge_at_once(client: Client, text: str) -> Judgement:
    return client.ask(_PROMPTS / "single.md", _code(text), Judgement)


def _judge_in_turn(client: Client, text: str) -> Judgement:
    """All three steps run for every sample."""
    material = dict(_code(text))
    for step, title in (("analyse", "The analysis"), ("review", "The review")):
        try:
            material[title] = "\n".join(client.ask(_PROMPTS / f"{step}.md", material, Notes).notes)
        except Unanswered as error:
            if not error.deferred:
                raise
    return client.ask(_PROMPTS / "decide.md", material, Judgement)


def _code(text: str) -> _Material:
    return {"The code": "\n".join(f"{number}|{line}" for number, line in enumerate(text.split("\n")[:-1], 1))}


def _detector(setup: Setup, purpose: str, judge: Callable[[Client, str], Judgement]) -> Detector:
    def observe(text: str, settings: Settings) -> Observation:
        with Client(settings, Redactor(suspected(text))) as client:
            try:
                reply = judge(client, text)
                cited = [line for line in dict.fromkeys(reply.lines) if 0 < line <= text.count("\n")]
                lines = {line: 1 / rank for rank, line in enumerate(cited, 1)}
                seen = Observation(reply.probability, reply.probability >= 0.5, lines=lines, note=reply.reason)
            except Unanswered:
                seen = Observation()
        return seen.spending(client.usage)

    def detect(texts: Sequence[str]) -> list[Prediction]:
        prompts = [file.read_bytes() for file in (Path(__file__), *sorted(_PROMPTS.iterdir()))]
        observed = setup.runner.each(observe, texts, setup.settings, f"{purpose} {prompts!r}")
        return [replace(predicted(seen), answered=not (seen.problem or setup.settings.dry_run)) for seen in observed]

    return detect
