"""What the agents' prompts ask for.

An entry with a part missing is still read, so that it is dropped by itself and does not spoil the whole reply.
"""

from __future__ import annotations

import re
from typing import Annotated, Literal, get_args

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, model_validator

Certainty = Literal["high", "medium", "low"]
Opinion = Literal["upheld", "refuted", "unsure"]
Wanted = Literal["definition", "callers"]


def _first_number(value: object) -> int:
    digits = re.search(r"\d{1,9}", str(value))
    return int(digits[0]) if digits else 0


def _one_of(choices: object, otherwise: str) -> BeforeValidator:
    return BeforeValidator(
        lambda value: word if (word := str(value).strip().lower()) in get_args(choices) else otherwise
    )


Number = Annotated[int, BeforeValidator(_first_number)]
Text = Annotated[str, BeforeValidator(str)]


class Entry(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        return {name: value for name, value in given.items() if value is not None} if isinstance(given, dict) else {}


class Citation(Entry):
    file: Text = Field("", description="path")
    line: Number = Field(0, description="number")
    quote: Text = Field("", description="that line's code, copied exactly")


class Need(Entry):
    what: Annotated[Wanted, _one_of(Wanted, "definition")] = "definition"
    name: Text = Field("", description="a name in the code")


class Flaw(Citation):
    rule: Text = Field("", description="one of the rules")
    explanation: Text = Field("", description="one sentence: who can do what, and why")
    support: list[Citation] = []
    certainty: Annotated[Certainty, _one_of(Certainty, "medium")] = "medium"


class Review(Entry):
    findings: list[Flaw] = Field(validation_alias=AliasChoices("findings", "claims", "vulnerabilities"))
    need: list[Need] = []


class Judgement(Entry):
    claim: Number = Field(0, description="its number")
    reason: Text = Field("", description="one sentence")
    cites: list[Citation] = []
    verdict: Annotated[Opinion, _one_of(Opinion, "unsure")] = "unsure"


class Judgements(Entry):
    judgements: list[Judgement]
    need: list[Need] = []


class Route(Entry):
    region: Number = Field(0, description="its number")
    experts: list[Text] = Field([], description="security, logic or semantic")


class Routing(Entry):
    routes: list[Route]


class Selection(Entry):
    read: list[Number] = Field(description="a candidate's number")
