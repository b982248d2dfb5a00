import gzip
import json
import os
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

from reports.samples import FINDING, INCOMPLETE, REPORT, SINK, report_of
from vulnagent.core.finding import Step
from vulnagent.core.source import Location
from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.reports import sarif

SCHEMA = Path(__file__).parents[3] / "shared" / "data" / "sarif-schema-2.1.0.json"
EVERY_RULE = replace(REPORT, findings=tuple(replace(FINDING, rule=rule) for rule in weaknesses()))
AWKWARD = report_of(location=Location("a b/c:#é.py", 0, 0, 0, 0), flow=(Step(SINK, ""),), message="{0} [a](b)")


def run_of(report, **options):
    return json.loads(sarif.render(report, **options))["runs"][0]


@pytest.mark.skipif(not SCHEMA.exists() and not os.environ.get("CI"), reason="the SARIF schema is not here")
@pytest.mark.parametrize("report", [INCOMPLETE, EVERY_RULE, AWKWARD, replace(REPORT, findings=())])
def test_the_log_fits_the_schema_and_has_no_empty_string(report):
    log = sarif.render(report, show_dismissed=True)
    jsonschema.validate(json.loads(log), json.loads(SCHEMA.read_bytes()))
    assert ': ""' not in log


def test_a_result_has_its_rule_place_and_flow():
    run = run_of(REPORT)
    result = run["results"][0]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["properties"] == {"tags": ["security", "external/cwe/cwe-089"], "security-severity": "8.0"}
    region = result["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 12, "startColumn": 5, "endLine": 12, "endColumn": 34}
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [step["location"]["message"]["text"] for step in steps] == [step.note for step in FINDING.flow]


def test_paths_and_messages_are_escaped():
    (result,) = run_of(AWKWARD)["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%20b/c%3A%23%C3%A9.py"
    assert result["message"]["text"] == "{{0}} [a] (b)"


def test_findings_set_aside_appear_only_on_request():
    assert len(run_of(REPORT)["results"]) == 2
    results = run_of(REPORT, show_dismissed=True)["results"]
    assert [result["suppressions"][0]["kind"] for result in results[2:]] == ["inSource", "external"]


def test_an_incomplete_scan_says_so():
    (invocation,) = run_of(INCOMPLETE)["invocations"]
    assert not invocation["executionSuccessful"]
    assert "locked.py" in invocation["toolExecutionNotifications"][0]["message"]["text"]


def test_too_many_results_and_steps_are_cut_with_a_notice(monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 1)
    monkeypatch.setattr(sarif, "MAX_FLOW_LOCATIONS", 2)
    run = run_of(REPORT)
    (result,) = run["results"]
    _, sink = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert sink["location"]["message"]["text"] == "an SQL statement"
    assert "left out" in run["invocations"][0]["toolExecutionNotifications"][-1]["message"]["text"]


def test_a_log_that_is_too_large_is_cut_to_fit(monkeypatch):
    monkeypatch.setattr(sarif, "MAX_GZIPPED_BYTES", 5000)
    log = sarif.render(EVERY_RULE)
    assert len(gzip.compress(log.encode())) <= 5000
    assert json.loads(log)["runs"][0]["results"]


def test_a_dispute_a_test_a_models_evidence_and_a_problem_are_shown():
    evidence = (FINDING.evidence[0], replace(FINDING.evidence[1], from_model=True))
    report = report_of(disputed=True, verification="confirmed", evidence=evidence)
    run = run_of(replace(report, problems=("the budget ran out",)))
    properties = run["results"][0]["properties"]
    assert (properties["disputed"], properties["verification"]) == (True, "confirmed")
    assert [each["from_model"] for each in properties["evidence"]] == [False, True]
    (invocation,) = run["invocations"]
    assert not invocation["executionSuccessful"]
    assert invocation["toolExecutionNotifications"] == [{"level": "error", "message": {"text": "the budget ran out"}}]
