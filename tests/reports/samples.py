"""A small report, written out so that the formats can be tested without the engine."""

from dataclasses import replace

from vulnagent.core.finding import ContextItem, Evidence, Finding, ScoreTerm, Severity, Step, Term
from vulnagent.core.report import Report, Skipped, StageRun
from vulnagent.core.source import Location


def at(path, line, text, span):
    column = text.index(span) + 1
    return Location(path, line, column, line, column + len(span), text)


SOURCE = at("app.py", 9, '    return find(request.args["q"])', 'request.args["q"]')
SINK = at("db.py", 12, '    db.execute("SELECT " + title)', 'db.execute("SELECT " + title)')

FINDING = Finding(
    id="ab12cd34",
    rule="sql-injection",
    cwe=89,
    severity=Severity.HIGH,
    confidence=0.65,
    message="Request input reaches an SQL statement.",
    advice="Pass the values as parameters.",
    location=SINK,
    function="find",
    flow=(
        Step(SOURCE, "request input"),
        Step(at("app.py", 9, SOURCE.text, "find"), "passed to find"),
        Step(SINK, "an SQL statement"),
    ),
    evidence=(
        Evidence(Term.STATIC, "security", 1.0, "Every call is resolved.", SINK),
        Evidence(Term.COUNTER, "sceptic", 0.0, "No check guards the value."),
    ),
    score=(
        ScoreTerm(Term.RISK, 0.5, 0.1),
        ScoreTerm(Term.STATIC, 1.0, 0.6),
        ScoreTerm(Term.COUNTER, 0.0, -0.8),
    ),
    context=(ContextItem("caller", "search", SOURCE, 0.7, 40),),
    escalated=True,
)
LOW = replace(FINDING, id="ab99", rule="weak-hash", cwe=328, severity=Severity.LOW, flow=())
DISMISSED = replace(FINDING, id="d1", dismissal="The value is an integer.")
SUPPRESSED = replace(FINDING, id="e1", dismissal="Only administrators reach this.")

REPORT = Report(
    root="/project",
    files=2,
    findings=(FINDING, LOW),
    dismissed=(DISMISSED,),
    suppressed=(SUPPRESSED,),
    skipped=(Skipped("env/", "a virtual environment"),),
    warnings=("db.py:3: partly parsed",),
    stages=(StageRun("screening", ran=True, seconds=0.5, counts={"regions": 4}),),
)
INCOMPLETE = replace(REPORT, skipped=(Skipped("locked.py", "cannot be read", incomplete=True),))


def report_of(**changes):
    return Report("/project", 1, (replace(FINDING, **changes),))
