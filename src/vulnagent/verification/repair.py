"""Lets a model choose a test's inputs where the search found none. It writes no code, and gives no verdict."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, JsonValue

from vulnagent.core.verification import Trial
from vulnagent.llm import PROMPTS, Client, Unanswered
from vulnagent.verification.dossier import dossier
from vulnagent.verification.kit.payloads import PAYLOADS
from vulnagent.verification.native.trial import NativeTrial
from vulnagent.verification.python.trial import PythonTrial

_MOST_STEPS = 12
_LONGEST_INPUT = 1 << 16


class Request(BaseModel):
    method: str = "GET"
    path: str = Field(description="percent-encoded, without the query")
    query: dict[str, str | list[str]] = {}
    form: dict[str, str | list[str]] = {}
    json_body: JsonValue = None
    body: str = ""
    files: dict[str, list[str]] = Field({}, description="each field's file name and content")
    headers: dict[str, str] = Field({}, description="`<token>` stands for the last token that a reply gave out")
    cookies: dict[str, str] = {}


class Requests(BaseModel):
    steps: list[Request]


class Call(BaseModel):
    arguments: dict[str, JsonValue] = Field({}, description="by the parameter's name")
    instance: dict[str, JsonValue] = Field({}, description="the constructor's arguments")
    argv: list[str] = []
    stdin: str = ""
    environment: dict[str, str] = {}


class Calls(BaseModel):
    steps: list[Call]


class Run(BaseModel):
    text: str = Field("", description="each character from U+0000 to U+00FF stands for one byte")
    times: int = 1


class Inputs(BaseModel):
    arguments: list[list[Run]] = Field([], description="argv[1] and on; `<input>` is a file that holds standard input")
    stdin: list[Run] = []
    environment: dict[str, list[Run]] = {}


def repair(tester: PythonTrial | NativeTrial, first: Trial, client: Client, tokens: int) -> Trial:
    """Gives `first` unless the observer confirms one of the model's tests."""
    claim, bench = tester.claim, tester.bench
    material = dossier(claim, bench.analysis, tokens) | {"The search": first.reason}
    for attempt in range(1, bench.limits.repairs + 1):
        try:
            ask = _ask_native if isinstance(tester, NativeTrial) else _ask_python
            said, trial = ask(tester, client, material)  # type: ignore[arg-type]
        except Unanswered:
            break
        if trial is None:
            break
        if trial.result == "confirmed":
            return replace(trial, from_model=True)
        material[f"Attempt {attempt}"] = f"{said.model_dump_json(exclude_defaults=True)}\nResult: {trial.reason}"
    return first


def _ask_python(tester: PythonTrial, client: Client, material: dict[str, str]) -> tuple[BaseModel, Trial | None]:
    is_call = tester.seen["opened"][0] == "Caller"
    way = " ".join(tester.seen["opened"][1:]) if is_call else "\n".join(tester.seen.get("routes", ()))
    material = material | {"Markers": "\n".join(map(repr, PAYLOADS[tester.plan["judge"]])), "The way in": way}
    kind: type[Calls | Requests] = Calls if is_call else Requests
    reply: Any = client.ask(
        PROMPTS / "test-python.md", material, kind, subject=tester.claim.site.path, stage="verification"
    )
    steps = []
    for step in reply.steps[:_MOST_STEPS]:
        given = {
            name.replace("json_body", "json"): value for name, value in step.model_dump(exclude_defaults=True).items()
        }
        steps.append(("call", given) if is_call else ("send", {"method": "GET", **given}))
    if not steps:
        return reply, None
    last = steps[-1][1]
    entry = tester.seen.get("entry", "") if is_call else f"`{last['method']} {last['path'][:80]}`"
    return reply, tester.attempt(steps, entry)


def _ask_native(tester: NativeTrial, client: Client, material: dict[str, str]) -> tuple[BaseModel, Trial | None]:
    material = material | {"Driver": tester.plan["texts"][tester.plan["driver"]]}
    reply = client.ask(
        PROMPTS / "test-native.md", material, Inputs, subject=tester.claim.site.path, stage="verification"
    )
    chosen = [_joined(runs).replace("\0", "") for runs in reply.arguments]
    inputs = {
        "arguments": chosen if tester.plan["may_choose_arguments"] else tester.plan["arguments"],
        "stdin": _joined(reply.stdin),
        # Only those that the program reads: others could steer the loader or the sanitisers.
        "environment": {n: _joined(runs) for n, runs in reply.environment.items() if n in tester.plan["variables"]},
    }
    given = {name: value for name, value in inputs.items() if value}
    return reply, tester.attempt(given) if given else None


def _joined(runs: list[Run]) -> str:
    text = "".join((run.text * min(run.times, _LONGEST_INPUT // max(len(run.text), 1))) for run in runs[:200])
    return text[:_LONGEST_INPUT].encode("latin-1", "replace").decode("latin-1")
