"""`vulnagent.scan` on small projects: what is read, what is reported, and what is set aside."""

import pytest

import vulnagent

HEAD = "import os\nfrom flask import Flask, render_template, request\napp = Flask(__name__)\n"
IGNORE = "vulnagent: ignore[command-injection] only staff reach it"
RUN = 'os.system(request.args["c"])'
ACME = "library: Acme\nrows:\n  - call: acme.launch\n    sink: {command-injection: 0}\n"


def route(*lines, name="view"):
    return f'@app.get("/{name}")\ndef {name}():\n' + "".join(f"    {line}\n" for line in lines)


def scan(*paths, **settings):
    return vulnagent.scan(*paths, settings=vulnagent.Settings(**settings))


def found(report):
    return sorted((finding.path, finding.rule) for finding in report.findings)


def ids():
    return [finding.id for finding in scan().findings]


@pytest.mark.parametrize(
    "lines",
    [
        [f"{RUN}  # {IGNORE}"],
        [f"# {IGNORE}", RUN],
        ["x = 1", f"# {IGNORE}", RUN],
        [f"os.system(  # {IGNORE}", '    request.args["c"]', ")"],
        ["os.system(", f'    request.args["c"]  # {IGNORE}', ")"],
        ["os.system(", '    request.args["c"]', f")  # {IGNORE}"],
        [f"if {RUN}:  # {IGNORE}", "    pass"],
        [f"# {IGNORE}", f"if {RUN}:", "    pass"],
        ["if request.args:", "    pass", f"# {IGNORE}", RUN],
        [f"@print({RUN})  # {IGNORE}", "def inner(): pass"],
        [f"# {IGNORE}", f"@print({RUN})", "def inner(): pass"],
    ],
    ids=" / ".join,
)
def test_a_suppression_covers_its_statement_and_not_the_next(write, lines):
    write("app.py", HEAD + route(*lines, 'os.popen(request.args["d"])'))
    report = scan()
    assert [finding.dismissal for finding in report.suppressed] == ["only staff reach it"]
    assert ["popen" in finding.location.text for finding in report.findings] == [True]
    assert not report.warnings


@pytest.mark.parametrize(
    "code", [route(f"if request.args:  # {IGNORE}", f"    {RUN}"), f"# {IGNORE}\n" + route(RUN)], ids=["if", "def"]
)
def test_a_suppression_on_a_header_does_not_cover_the_body(write, code):
    write("app.py", HEAD + code)
    assert found(scan()) == [("app.py", "command-injection")]


@pytest.mark.parametrize(
    ("comment", "warning"),
    [
        ("vulnagent: ignore[command-injection]", "gives no reason"),
        ("vulnagent: ignore trust me", "names no rule"),
        ("vulnagent: ignore[comand-injection] staff only", "did you mean 'command-injection'?"),
    ],
)
def test_a_faulty_suppression_warns_and_hides_nothing(write, comment, warning):
    write("app.py", HEAD + route(f"{RUN}  # {comment}"))
    report = scan()
    assert len(report.findings) == len(report.warnings) == 1
    assert report.warnings[0].startswith("app.py:6: ") and warning in report.warnings[0]


@pytest.mark.parametrize("layout", ["{value} {comment}\n", "{comment}\n{value}\n"])
def test_a_template_has_suppressions_too(write, layout):
    write("app.py", HEAD + route('return render_template("page.html", a=request.args["a"], b=request.args["b"])'))
    first = layout.format(value="{{ a|safe }}", comment="{# vulnagent: ignore[xss] cleaned #}")
    write("templates/page.html", first + "{{ b|safe }}\n")
    report = scan()
    assert [finding.location.text for finding in report.findings] == ["{{ b|safe }}"]
    assert [finding.dismissal for finding in report.suppressed] == ["cleaned"]


@pytest.mark.parametrize(
    ("model", "functions"),
    [(None, {"view"}), ("local", {"view", "_main"}), ("library", {"view", "_main", "launch"})],
)
def test_threat_models_add_up(write, model, functions):
    write("app.py", HEAD + route(RUN))
    write("tool.py", "import os, sys\ndef _main():\n    os.system(sys.argv[1])\n_main()\n")
    write("api.py", "import os\ndef launch(command):\n    os.system(command)\n")
    assert {finding.function for finding in scan(threat_model=model).findings} == functions


def test_a_lone_file_is_read_with_its_imports_and_templates_alone(write):
    lines = ["os.system(inputs.command())", 'return render_template("page.html", a=request.args["a"])']
    write("app.py", "import inputs\n" + HEAD + route(*lines))
    write("inputs.py", 'from flask import request\ndef command():\n    return request.args["c"]\n')
    write("templates/page.html", "{{ a|safe }}\n")
    write("other.py", HEAD + route(RUN))
    report = scan("app.py")
    assert ("app.py", "command-injection") in found(report)
    assert "other.py" not in dict(found(report))
    assert report.stages[0].counts["files"] == 3


def test_paths_select_what_is_reported_and_the_root_is_still_read(write, project):
    write("web/app.py", "from tools import shell\n" + HEAD + route('shell.run(request.args["x"])', RUN))
    write("tools/shell.py", "import os\ndef run(command):\n    os.system(command)\n")
    (finding,) = scan("tools", root=project).findings
    assert (finding.path, finding.flow[0].location.path) == ("tools/shell.py", "web/app.py")
    assert found(scan("web", root=project)) == [("web/app.py", "command-injection")]


def test_a_users_library_adds_a_sink(write):
    write("app.py", "import acme\n" + HEAD + route('acme.launch(request.args["c"])'))
    assert not scan().findings
    write("acme.yaml", ACME)
    write("vulnagent.toml", 'libraries = ["acme.yaml"]\n')
    assert found(scan()) == [("app.py", "command-injection")]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("rows: [", "not valid YAML"),
        ("", "expected a mapping"),
        (ACME.replace("sink", "snik"), "rows.0.snik"),
        (ACME.replace("command-injection", "shell"), "unknown name 'shell'"),
    ],
)
def test_a_bad_library_is_refused_in_one_line(write, text, problem):
    write("app.py", HEAD)
    write("acme.yaml", text)
    with pytest.raises(vulnagent.UsageError, match=rf"\Aacme\.yaml(:\d+)?: .*{problem}.*\Z"):
        scan(libraries=["acme.yaml"])


def test_a_file_that_is_not_python_is_named_and_the_rest_is_reported(write):
    write("app.py", HEAD + route(RUN))
    write("main.py", "#include <stdio.h>\nint main(void) {\n  for (;;) { puts(&x->y); }\n}\n")
    report = scan()
    assert found(report) == [("app.py", "command-injection")]
    assert "main.py" in "".join([*report.warnings, *(skipped.path for skipped in report.skipped)])


def test_ids_survive_moved_lines_and_tell_twins_apart(write):
    first, second = route(RUN, RUN, name="first"), route(RUN, name="second")
    write("app.py", HEAD + first + second)
    before = ids()
    write("app.py", f"{HEAD}\n\nLIMIT = 3\n{second}{first}")
    assert len(set(before)) == 3
    assert ids() == [before[2], *before[:2]]
