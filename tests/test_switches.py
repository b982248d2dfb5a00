"""Each switch, budget, threshold and weight changes the evidence, the confidence or the work done."""

import pytest

import vulnagent
from vulnagent.knowledge.catalogue import weaknesses

SHOP = """\
    import os
    import subprocess

    from flask import Flask, request

    app = Flask(__name__)


    def run(command):
        os.system(command)


    @app.get("/ping")
    def ping():
        run("ping " + request.args["host"])
        return "sent"


    @app.get("/trace")
    def trace():
        run("traceroute " + request.args["host"])
        return "sent"


    @app.get("/wait")
    def wait():
        seconds = request.args["seconds"]
        if seconds.isdigit():
            subprocess.run("sleep " + seconds, shell=True)
        return "done"


    def add(left, right):
        return left + right
"""
# Analysis proves the flow, but no route is known to reach it, which leaves it between the thresholds.
UNCERTAIN = """\
    import os

    from flask import request

    DEBUG = os.environ.get("DEBUG")


    def console():
        if DEBUG:
            os.system(request.args["command"])
"""


@pytest.fixture(autouse=True)
def shop(write):
    write("app.py", SHOP)


def scan(**settings):
    return vulnagent.scan(settings=vulnagent.Settings(**settings))


def flaw(**settings):
    (finding,) = scan(**settings).findings
    return finding


def stage(report, name):
    return next(each for each in report.stages if each.name == name)


def agents_of(finding):
    return {evidence.agent for evidence in finding.evidence}


def term(finding, name):
    return next(part for part in finding.score if part.term == name)


def rules_of(report):
    return {finding.rule for finding in report.findings}


def many_flaws(count):
    route = '\n\n@app.get("/{0}")\ndef tool{0}():\n    os.system("tool{0} " + request.args["x"])\n'
    return "import os\nfrom flask import Flask, request\napp = Flask(__name__)" + "".join(
        map(route.format, range(count))
    )


@pytest.mark.parametrize("name", ["screening", "context", "agents", "fusion", "escalation"])
def test_the_report_says_which_stages_ran(name):
    assert stage(scan(), name).ran
    assert not stage(scan(stages={name: False}), name).ran


def test_without_screening_more_is_analysed_and_risk_is_not_scored():
    on, off = scan(), scan(stages={"screening": False})
    assert stage(off, "screening").counts["relevant"] > stage(on, "screening").counts["relevant"]
    assert term(on.findings[0], "Risk0").value > term(off.findings[0], "Risk0").value == 0


def test_without_context_the_route_is_no_evidence():
    on, off = flaw(), flaw(stages={"context": False})
    assert "context" in agents_of(on) - agents_of(off)
    assert on.context and not off.context
    assert on.confidence > off.confidence


def test_without_agents_a_guarded_flow_is_reported():
    assert {finding.function for finding in scan(stages={"agents": False}).findings} == {"run", "wait"}
    assert flaw().function == "run"


def test_without_fusion_analysis_alone_decides():
    off = flaw(stages={"fusion": False})
    assert off.confidence == term(off, "E_stat").value != flaw().confidence


def test_escalation_dismisses_what_the_first_review_would_report(write):
    write("app.py", UNCERTAIN)
    (dismissed,) = scan().dismissed
    assert dismissed.escalated and "development switch" in dismissed.dismissal
    assert flaw(stages={"escalation": False}).id == dismissed.id


def test_without_memory_a_shared_helper_is_analysed_again(write):
    write("app.py", SHOP.replace('"traceroute "', '"ping "'))
    on, off = scan(), scan(stages={"memory": False})
    assert stage(off, "analysis").counts["summaries"] > stage(on, "analysis").counts["summaries"]
    assert [finding.id for finding in off.findings] == [finding.id for finding in on.findings]


def test_without_the_router_every_expert_reviews_every_region():
    on, off = scan(), scan(agents={"router": False})
    assert stage(off, "agents").counts["logic_reviews"] > stage(on, "agents").counts.get("logic_reviews", 0)
    assert "router" in agents_of(on.findings[0]) - agents_of(off.findings[0])


@pytest.mark.parametrize("agent", ["semantic", "security", "logic"])
def test_without_an_expert_its_rules_and_no_others_go_unreported(agent, write):
    own = {"semantic": "swallowed-check", "security": "command-injection", "logic": "check-then-use"}
    for rule in ("swallowed-check", "check-then-use"):
        write(f"{rule.replace('-', '_')}.py", weaknesses()[rule].bad)
    assert rules_of(scan()) - rules_of(scan(agents={agent: False})) >= {own[agent]}
    assert rules_of(scan(agents={agent: False})) >= set(own.values()) - {own[agent]}


def test_the_semantic_agent_gives_a_second_opinion():
    assert "semantic" in agents_of(flaw()) - agents_of(flaw(agents={"semantic": False}))


def test_without_the_sceptic_a_guard_refutes_nothing():
    assert [finding.function for finding in scan().dismissed] == ["wait"]
    assert "wait" in {finding.function for finding in scan(agents={"sceptic": False}).findings}


@pytest.mark.parametrize(
    ("settings", "count"), [({}, 20), ({"k": 3}, 20), ({"preset": "paper"}, 8), ({"preset": "paper", "k": 3}, 3)]
)
def test_twenty_flaws_are_twenty_findings_unless_the_preset_applies_k(write, settings, count):
    write("app.py", many_flaws(20))
    assert len(scan(**settings).findings) == count


def test_b_bounds_the_context_and_not_the_flow():
    full = flaw()
    budget = sum(item.tokens for item in full.context) - 1
    assert 0 < sum(item.tokens for item in flaw(b=budget).context) <= budget
    assert (flaw(b=0).context, flaw(b=0).flow) == ((), full.flow)


def test_tau_high_decides_what_is_escalated():
    assert flaw(tau_high=1).escalated and not flaw().escalated


@pytest.mark.parametrize("settings", [{"tau_low": 1, "tau_high": 1}, {"min_confidence": 1}])
def test_the_lower_threshold_decides_what_is_dismissed(settings):
    report = scan(**settings)
    assert not report.findings
    assert flaw().id in {finding.id for finding in report.dismissed}


@pytest.mark.parametrize("weight", ["w1", "w2", "w3", "w4"])
def test_a_supporting_weight_adds_confidence(weight):
    report = scan(weights={weight: 0}, min_confidence=0)
    assert next(f for f in report.findings if f.function == "run").confidence < flaw().confidence


def test_w5_weighs_a_term_that_is_zero_when_nothing_is_run():
    dynamic = term(flaw(weights={"w5": 0.7}), "E_dyn")
    assert (dynamic.weight, dynamic.value) == (0.7, 0)


def test_w6_gives_a_refutation_its_force():
    assert "wait" in {finding.function for finding in scan(weights={"w6": 0}).findings}


@pytest.mark.parametrize("weight", ["alpha", "beta"])
def test_a_screening_weight_moves_the_risk(weight):
    assert term(flaw(weights={weight: 0}), "Risk0").value != term(flaw(), "Risk0").value


@pytest.mark.parametrize("weight", ["lambda1", "lambda2"])
def test_a_context_weight_moves_the_relevance(weight):
    assert flaw(weights={weight: 0}).context[0].relevance != flaw().context[0].relevance


@pytest.mark.parametrize("weight", ["gamma", "lambda3"])
def test_the_weight_of_a_missing_term_drops_out(weight):
    assert flaw(weights={weight: 5}) == flaw()
