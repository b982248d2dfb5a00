"""Reads the alerts of a SARIF 2.1.0 log."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pydantic import ValidationError

from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Severity
from vulnagent.workflows.review import sarif
from vulnagent.workspace.files import read_named

_CWE = re.compile(r"(?i)\bcwe[-_:/ ]{0,2}(\d{1,5})\b")
_LEVELS = {"error": Severity.HIGH, "warning": Severity.MEDIUM, "note": Severity.LOW, "none": Severity.LOW}
_SCORES = ((9, Severity.CRITICAL), (7, Severity.HIGH), (4, Severity.MEDIUM), (0, Severity.LOW))
"""As GitHub reads `security-severity`."""
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\d{1,3})\}")
_LINK = re.compile(r"\[([^\[\]]*)\]\(\d+\)")


@dataclass(frozen=True, slots=True)
class Alert:
    tool: str
    rule: str
    title: str
    message: str
    severity: Severity
    cwes: tuple[int, ...]
    names: tuple[str, ...]
    """Its file's path with each base before it, and then with none. Empty if it names no file."""
    region: sarif.Region
    context: sarif.Region
    column_kind: str
    """Empty if the log does not say how it counts columns."""
    is_suppressed: bool


def read(file: Path) -> tuple[list[Alert], list[str]]:
    """With the reasons why the other scanner's own run is not complete."""
    alerts: list[Alert] = []
    problems = []
    for run in _load(file).runs:
        if run.results is None or not all(each.execution_successful for each in run.invocations):
            problems.append(f"{file}: {run.tool.driver.name} says that its own run failed, so alerts may be missing")
        components = (*run.tool.extensions, run.tool.driver)
        rules = {rule.id: rule for component in components for rule in component.rules}
        found = (
            r for r in run.results or () if r.kind not in ("pass", "notApplicable") and r.baseline_state != "absent"
        )
        alerts += (_alert(run, _rule(run, rules, result), result) for result in found)
    return alerts, problems


def _load(file: Path) -> sarif.Log:
    try:
        document = json.loads(read_named(file))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{file}: not SARIF, for it is not valid JSON: {error}") from error
    if not isinstance(document, dict) or "runs" not in document:
        raise UsageError(f"{file}: not SARIF, for it has no `runs`; ask the scanner for its SARIF format")
    if not str(version := document.get("version", "2.1.0")).startswith("2.1"):
        raise UsageError(f"{file}: its SARIF version is {version!r}, and this program reads 2.1.0")
    try:
        return sarif.Log.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        problem = "should be an object" if fault["type"] == "model_type" else fault["msg"].removeprefix("Input ")
        raise UsageError(f"{file}: not valid SARIF: {'.'.join(map(str, fault['loc']))}: {problem}") from error


def _rule(run: sarif.Run, by_id: dict[str, sarif.Rule], result: sarif.Result) -> sarif.Rule:
    """An id is surer than an index, which tools that merge logs leave behind."""
    name, index = result.rule_id or result.rule.id, max(result.rule_index, result.rule.index)
    pack = result.rule.tool_component.index
    rules = (run.tool.extensions[pack] if 0 <= pack < len(run.tool.extensions) else run.tool.driver).rules
    if 0 <= index < len(rules) and name in ("", rules[index].id):
        return rules[index]
    return by_id.get(name) or by_id.get(name.rpartition("/")[0]) or sarif.Rule(id=name)


def _alert(run: sarif.Run, rule: sarif.Rule, result: sarif.Result) -> Alert:
    place = result.locations[0].physical_location if result.locations else sarif.PhysicalLocation()
    name = result.rule_id or result.rule.id or rule.id or "unnamed-rule"
    title = rule.short_description.text or rule.name
    if title.startswith("Semgrep Finding: "):  # only its id, which is the rule file's whole path
        title = name.rpartition(".")[2]
    return Alert(
        tool=run.tool.driver.name,
        rule=name,
        title=title,
        message=_message(rule, result.message) or title or name,
        severity=_severity(rule, result),
        cwes=tuple(dict.fromkeys(_cwes(rule, result))),
        names=_names(run, place.artifact_location),
        region=place.region,
        context=place.context_region,
        column_kind=run.column_kind,
        is_suppressed=any(each.status == "accepted" for each in result.suppressions),
    )


def _message(rule: sarif.Rule, message: sarif.Message) -> str:
    text = message.text or rule.message_strings.get(message.id, message).text

    def filled(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0][0]
        return message.arguments[int(match[1])] if int(match[1]) < len(message.arguments) else match[0]

    text = _LINK.sub(r"\1", _PLACEHOLDER.sub(filled, text) if message.arguments else text)
    return " ".join(text.replace("\\[", "[").replace("\\]", "]").split())


def _severity(rule: sarif.Rule, result: sarif.Result) -> Severity:
    score = str((rule.properties | result.properties).get("security-severity")).lower()
    with suppress(ValueError, StopIteration):
        return Severity(score) if score.isalpha() else next(each for least, each in _SCORES if float(score) >= least)
    return _LEVELS.get(result.level or rule.default_configuration.level, Severity.MEDIUM)


def _cwes(rule: sarif.Rule, result: sarif.Result) -> Iterator[int]:
    """CodeQL tags `external/cwe/cwe-089`, Bandit `external/cwe/cwe-89`, and Semgrep `CWE-89: Improper…`."""
    for properties in (result.properties, rule.properties):
        yield from map(int, _CWE.findall(f"{properties.get('tags')} CWE-{properties.get('cwe')}"))
    for taxon in (*result.taxa, *(each.target for each in rule.relationships)):
        yield from map(int, _CWE.findall(f"{taxon.tool_component.name}-{taxon.id}"))


def _names(run: sarif.Run, artifact: sarif.ArtifactLocation) -> tuple[str, ...]:
    if not artifact.uri and 0 <= artifact.index < len(run.artifacts):
        artifact = run.artifacts[artifact.index].location
    names, bases = _spellings(artifact.uri), dict(run.original_uri_base_ids)
    latest = names
    while latest and not is_absolute(latest[0]) and (base := bases.pop(artifact.uri_base_id, None)) and base.uri:
        artifact, latest = base, [f"{_spellings(base.uri)[0].rstrip('/')}/{name}" for name in latest]
        names = latest + names
    return tuple(names)


def _spellings(uri: str) -> list[str]:
    """Semgrep writes a plain path, in which `%20` may be just that."""
    uri = uri.replace("\\", "/")
    if uri.lower().startswith("file:"):
        with suppress(ValueError):
            uri = re.sub(r"^/(?=[A-Za-z]:)", "", urlsplit(uri, allow_fragments=False).path)
    return list(dict.fromkeys([unquote(uri, errors="surrogateescape"), uri])) if uri else []


def is_absolute(name: str) -> bool:
    """On the machine that wrote it, which may have drives."""
    return re.match(r"/|[A-Za-z]:/", name) is not None
