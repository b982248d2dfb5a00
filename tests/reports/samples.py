"""A small report, written out so that the formats can be tested without the engine."""

from dataclasses import replace

from vulnagent.core.change import Change, ChangedLine, SimilarChange
from vulnagent.core.finding import ContextItem, Evidence, Finding, Review, ScoreTerm, Severity, Step, Term
from vulnagent.core.model import ModelUsage, PlannedRequest, Unreviewed
from vulnagent.core.report import Report, Skipped, StageRun
from vulnagent.core.source import Location
from vulnagent.core.verification import Trial
from vulnagent.reports import formats
from vulnagent.reports.page import Medium
from vulnagent.reports.view import View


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
FOREIGN = Finding(
    "f1", "B608", 0, Severity.MEDIUM, 0.5, "Possible SQL.", "", Location("../gone.py", 0, 0, 0, 0), "",
    review=Review("Bandit", "undecided", "the file is not in the tree", "Hard-coded SQL"),
)  # fmt: skip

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


def render(report, format, **view):
    return formats.render(report, format, Medium(), View(**view))


def many(count):
    """As many findings, each in a place of its own."""
    kinds = [FINDING, replace(FINDING, rule="xss", cwe=79, severity=Severity.MEDIUM)]
    findings = []
    for n in range(count):
        sink = at(f"shop/part{n // 50}/view{n}.py", n + 1, f'    db.execute("SELECT " + title{n})', "db.execute")
        flow = (*FINDING.flow[:2], Step(sink, "an SQL statement"))
        findings.append(replace(kinds[2 * n >= count], id=f"{n:012x}", location=sink, flow=flow))
    return replace(REPORT, findings=tuple(findings))


def saying(text):
    """A report with this text wherever the repository, a model or another scanner has a say."""
    place = at(text, 1, f"{text} run(x)", "run(x)")
    finding = replace(
        FINDING,
        message=text,
        location=place,
        function=text,
        flow=(Step(place, text), Step(place, text)),
        evidence=(Evidence(Term.COUNTER, "sceptic", 0.3, text, place, True), Evidence(Term.COUNTER, "a", 0.1, text)),
        context=(ContextItem("caller", text, place, 0.7, 40),),
        trial=Trial("confirmed", text, text, test=text),
    )
    foreign = replace(finding, id="f1", rule=text, advice=text, review=Review(text, "undecided", text, text))
    change = Change(
        "staged", None, None, files=1, lines=(ChangedLine(text, 1, "after", 0.9, text),),
        suppressions=(text,), similar=(SimilarChange("c0ffee", text, True, 1),),
    )  # fmt: skip
    planned, unreviewed = PlannedRequest("a", text, 1, 1, None, text, text), Unreviewed(text, 1, text, text)
    return Report(
        root=f"/{text}",
        files=1,
        findings=(finding, foreign, replace(foreign, id="f2", severity=Severity.LOW)),
        dismissed=(replace(finding, id="d1", dismissal=text),),
        skipped=(Skipped(text, text, incomplete=True), Skipped(text, "binary")),
        warnings=(text,),
        problems=(text,),
        model=ModelUsage(text, dry_run=True, planned=(planned,), unreviewed=(unreviewed,)),
        change=change,
    )
