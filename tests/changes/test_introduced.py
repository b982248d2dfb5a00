"""What a change introduces is reported, in the new code, and nothing else is."""

import pytest

from changes.programs import C_GUARD, COPY, FLAWED, HARMLESS, HEAD, NEW_FLAW, READ, SINK, TOOLS, route

pytestmark = pytest.mark.usefixtures("either_scope")
GUARD = "if not word.isalnum():\n        abort(400)"
LAST = ("--commit", "HEAD")


def start(repo, *routes):
    repo.commit({"app.py": HEAD + "".join(routes), "tools.py": TOOLS})


def change(repo, name, old, new):
    repo.edit(name, old, new)
    repo.commit()


def test_a_new_flaw_is_reported_and_an_old_one_is_not(repo, either_scope):
    start(repo, route("old", READ, "eval(word)"))
    change(repo, "app.py", HEAD, HEAD + FLAWED)
    assert repo.found(*LAST) == NEW_FLAW
    assert repo.code == 1
    report = repo.scan(*LAST)
    assert report["change"]["scope"] == either_scope
    assert report["change"]["risk"] == report["findings"][0]["confidence"]
    assert [line["line"] for line in report["change"]["lines"][:2]] == [12, 11]


def test_a_dropped_guard_is_named_as_the_cause(repo):
    start(repo, route("show", READ, GUARD, SINK))
    change(repo, "app.py", f"    {GUARD}\n", "")
    assert repo.found(*LAST) == NEW_FLAW
    top = repo.scan(*LAST)["change"]["lines"][0]
    assert (top["line"], top["side"]) == (12, "before")
    repo.run("scan", *LAST)
    assert "cause: in this change, a check is dropped: `if not word.isalnum()`" in repo.out


def test_a_weakened_guard_is_where_the_finding_is(repo):
    start(repo, route("show", READ, GUARD, SINK))
    change(repo, "app.py", "not word.isalnum()", "not word")
    assert repo.found(*LAST) == [("command-injection", "app.py", "if not word:")]


@pytest.mark.parametrize("others", ["", route("old", READ, "tools.run(word)")], ids=["safe", "flawed already"])
def test_new_code_that_reaches_an_old_sink_is_anchored_in_the_new_code(repo, others):
    start(repo, HARMLESS, others)
    change(repo, "app.py", HARMLESS, HARMLESS + route("fresh", 'name = request.form["n"]', "tools.run(name)"))
    assert repo.found(*LAST) == [("command-injection", "app.py", 'name = request.form["n"]')]
    assert repo.scan(*LAST)["findings"][0]["flow"][-1]["location"]["path"] == "tools.py"


def test_a_new_caller_that_is_safe_gains_the_old_finding_nothing(repo):
    start(repo, route("old", READ, "tools.run(word)"))
    change(repo, "app.py", HEAD, HEAD + route("fresh", READ, GUARD, "tools.run(word)"))
    assert repo.found(*LAST) == []


@pytest.mark.parametrize(
    ("use", "old", "new"),
    [
        ("word = tools.clean(word)", "return shlex.quote(word)", "return word.strip()"),
        ("if not tools.is_name(word):\n        abort(400)", "NAME.fullmatch(word) is not None", "len(word) < 20"),
        ("if not tools.is_name(word):\n        abort(400)", 'NAME = re.compile(r"[a-z]+")', 'NAME = re.compile(r".+")'),
    ],
    ids=["sanitiser", "guard", "constant"],
)
def test_a_changed_helper_exposes_its_untouched_callers(repo, use, old, new):
    start(repo, route("show", READ, use, SINK))
    change(repo, "tools.py", old, new)
    ((rule, path, code),) = repo.found(*LAST)
    assert (rule, path) == ("command-injection", "tools.py")
    assert new in code


def test_a_changed_template_is_judged_with_the_view_that_renders_it(repo):
    view = route("page", "from flask import render_template", READ, 'return render_template("page.html", word=word)')
    repo.commit({"app.py": HEAD + view, "templates/page.html": "<h1>Hi</h1>\n<p>{{ word }}</p>\n"})
    change(repo, "templates/page.html", "word", "word | safe")
    assert [found[:2] for found in repo.found(*LAST)] == [("xss", "templates/page.html")]


@pytest.mark.parametrize(
    "files",
    [
        {"app.py": "# a comment\n\n" + HEAD + HARMLESS + FLAWED},
        {"app.py": None, "web/views.py": HEAD + FLAWED + HARMLESS},
        {"app.py": HEAD + HARMLESS, "other.py": HEAD + FLAWED},
        {"app.py": HEAD + FLAWED.replace("flawed", "renamed") + HARMLESS},
        {"app.py": HEAD + FLAWED.replace("word", "term") + HARMLESS},
        {"app.py": HEAD + FLAWED.replace('("echo " + word)', "(\n        'echo ' + word,\n    )") + HARMLESS},
        {"app.py": (HEAD + FLAWED + HARMLESS + "x = 1\n").replace("\n", "\r\n").encode("utf-16")},
    ],
    ids=["lines", "file", "to another file", "function name", "variable name", "layout", "encoding"],
)
def test_moved_code_stays_quiet(repo, files):
    start(repo, FLAWED, HARMLESS)
    repo.commit(files)
    report = repo.scan(*LAST)
    assert (report["findings"], report["known"], report["change"]["fixed"], repo.code) == ([], 1, 0, 0)
    assert report["change"]["risk"] < 0.48


def test_a_twin_above_an_old_finding_is_the_one_reported(repo):
    start(repo, route("show", READ, "print(1)", SINK))
    change(repo, "app.py", "    print(1)\n", f"    {SINK}\n    print(1)\n")
    assert [finding["line"] for finding in repo.scan(*LAST)["findings"]] == [12]


@pytest.mark.parametrize("fix", [HEAD + FLAWED.replace("+ word", "+ tools.clean(word)"), HEAD, None])
def test_a_fix_is_counted(repo, fix):
    start(repo, FLAWED)
    repo.commit({"app.py": fix})
    assert repo.run("scan", *LAST) == 0
    assert "It fixes 1 finding." in repo.out


def test_paths_select_what_is_reported(repo):
    start(repo)
    repo.commit({"a/app.py": HEAD + FLAWED, "b/app.py": HEAD + FLAWED})
    assert [path for _, path, _ in repo.found(*LAST, "b")] == ["b/app.py"]


@pytest.mark.parametrize("suffix", ["c", "cpp"])
@pytest.mark.parametrize(("old", "new"), [(C_GUARD, ""), (">= sizeof", "> sizeof")], ids=["dropped", "off by one"])
def test_a_lost_bound_in_c(repo, suffix, old, new):
    repo.commit({f"keep.{suffix}": COPY})
    change(repo, f"keep.{suffix}", old, new)
    report = repo.scan(*LAST)
    assert [finding["cwe"] for finding in report["findings"]] in ([121], [787], [120])
    assert report["change"]["lines"][0]["line"] == 6
    change(repo, f"keep.{suffix}", "void keep", "/* Keeps a name. */\nvoid keep")
    assert repo.found(*LAST) == []


def test_a_changed_header_exposes_the_code_that_includes_it(repo):
    code = '#include "size.h"\n' + COPY.replace("[16]", "[ROOM]").replace("sizeof copy", "16")
    repo.commit({"keep.c": code, "size.h": "#define ROOM 16\n"})
    repo.commit({"size.h": "#define ROOM 8\n"})
    assert [path for _, path, _ in repo.found(*LAST)] == ["keep.c"]
    assert "a bound changes" in repo.scan(*LAST)["change"]["lines"][0]["reason"]


def test_a_change_in_c_is_judged_with_its_callers_and_callees_in_other_files(repo, either_scope):
    files = {
        "main.c": '#include "api.h"\nint main(int argc, char **argv) {\n    serve(argv[1]);\n    return 0;\n}\n',
        "api.h": "void serve(char *word);\nvoid launch(char *word);\n",
        "serve.c": '#include "api.h"\nvoid serve(char *word) {\n    launch("date");\n}\n',
        "launch.c": "#include <stdlib.h>\nvoid launch(char *word) {\n    system(word);\n}\n",
        "far.c": "int twice(int number) {\n    return 2 * number;\n}\n",
    }
    repo.commit(files)
    change(repo, "serve.c", '"date"', "word")
    assert repo.found(*LAST) == [("command-injection", "serve.c", "launch(word);")]
    assert repo.scan(*LAST)["stages"][0]["counts"]["files"] == (5 if either_scope == "tree" else 4)
