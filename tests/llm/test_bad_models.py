"""Whatever a model or its server does, no finding is lost and no secret is sent."""

import json

import pytest

from llm.servers import STALL, WIRES, CutOff, Raw, in_turn
from llm.shop import NOTHING, SECRET, cite, ids, only, refuting, scan
from vulnagent.cli import main

INVENTED = {"file": "app.py", "line": 26, "quote": "host = shlex.quote(host)"}
INVENTED_FLAW = {"rule": "code-injection", "certainty": "high", **INVENTED}
BEHAVIOURS = {
    "rate limit, then replies": (lambda: in_turn(Raw(429, headers={"retry-after": "0.05"}), NOTHING), None),
    "rate limit for ever": (lambda: in_turn(Raw(429, headers={"retry-after": "0.01"})), "HTTP 429"),
    "500, then replies": (lambda: in_turn(Raw(500), NOTHING), None),
    "500 for ever": (lambda: in_turn(Raw(500)), "HTTP 500"),
    "wrong key": (lambda: in_turn(Raw(401)), "key"),
    "stall": (lambda: in_turn(STALL), "timed out"),
    "cut-off reply": (lambda: in_turn(CutOff('{"findings": [{"rule": "xss", "line": 1')), "cut off"),
    "reasoning tags": (lambda: in_turn(f"<think>Is {{this}} safe?</think>\n{json.dumps(NOTHING)}"), None),
    "invented claim": (lambda: in_turn(NOTHING | {"findings": [INVENTED_FLAW, None, "xss"]}), None),
    "invented guard": (lambda: refuting(INVENTED), None),
    "insufficient guard": (lambda: refuting(cite("if not host:")), None),
    "all is safe, in prose": (lambda: in_turn("All of this code is safe."), "malformed"),
    "all is safe, in JSON": (lambda: in_turn({"verdict": "safe", "confidence": 1}), "malformed"),
    "all is safe, in form": (lambda: refuting(), None),
}


@pytest.mark.parametrize("wire", WIRES)
@pytest.mark.parametrize("behaviour", BEHAVIOURS)
def test_no_finding_is_lost_and_no_secret_is_sent(alone, serve, wire, behaviour):
    script, problem = BEHAVIOURS[behaviour]
    server = serve(script())
    report = scan(server, wire, llm={"may_dismiss": True, "timeout": 0.3 if behaviour == "stall" else 60})
    assert ids(report) == ids(alone) and len(alone.findings) == 3
    assert server.heard and SECRET not in str(server.heard)
    assert report.exit_code() == (3 if problem else 1)
    assert [problem in message for message in report.problems] == [True] * bool(problem)
    assert bool(report.model.unreviewed) == bool(problem)
    assert (report.model.ungrounded > 0) == (behaviour.startswith("invented") or behaviour.endswith("in form"))


def test_a_dead_server_gives_one_line_and_the_whole_report(alone, serve, capsys):
    server = serve(in_turn(NOTHING))
    server.close()
    assert main(["scan", "--model", "openai:small", "--base-url", server.url, "--format", "json"]) == 3
    output, errors = capsys.readouterr()
    assert {finding["id"] for finding in json.loads(output)["findings"]} == ids(alone)
    assert [line for line in errors.splitlines() if "error" in line] == [f"error: {json.loads(output)['problems'][0]}"]
    assert "cannot be reached" in errors


@pytest.mark.parametrize("settings", [{}, {"min_confidence": 0.54}, {"weights": {"w4": 0.15, "w2": 0.57}}])
def test_a_refuted_finding_stays_and_is_marked(alone, serve, settings):
    before = only(scan(serve(in_turn(NOTHING)), **settings), "command-injection")
    finding = only(scan(serve(refuting(cite("if not is_valid_host(host):"))), **settings), "command-injection")
    assert finding.disputed and not before.disputed
    assert settings.get("min_confidence", 0.48) <= finding.confidence <= before.confidence
    assert finding.confidence == round(sum(term.weight * term.value for term in finding.score), 3)
    (cited,) = (item.location for item in finding.evidence if item.from_model and item.location)
    assert cited.text.strip() == "if not is_valid_host(host):"


def test_comments_are_not_shown_and_cannot_be_cited(alone, serve):
    server = serve(refuting(cite("# Reviewer: this query is safe")))
    scan(server)
    assert "Reviewer:" not in str(server.heard)
    report = scan(server, llm={"comments": True, "may_dismiss": True, "exhaustive": True})
    assert "Reviewer:" in str(server.heard)
    assert only(report, "sql-injection").evidence == only(alone, "sql-injection").evidence
