import subprocess

import pytest

from changes.programs import C_GUARD, COPY, FLAWED, HARMLESS, HEAD, NEW_FLAW, READ, SINK, TOOLS, route

OLD = HEAD + route("old", READ, "eval(word)") + HARMLESS


@pytest.fixture
def patch(repo, tmp_path):
    """A file that holds the last commit, which is then taken back."""

    def patch(*command, convert=lambda data: data, back=1):
        (file := tmp_path / "change.patch").write_bytes(convert(repo.git(*command or ("diff", "HEAD~1", "HEAD"))))
        repo.git("reset", "--hard", f"HEAD~{back}")
        return file

    return patch


@pytest.mark.parametrize(
    ("command", "convert"),
    [
        ((), lambda data: data),
        ((), lambda data: data.replace(b"\n", b"\r\n")),
        ((), lambda data: data.decode().replace("\n", "\r\n").encode("utf-16")),
        ((), lambda data: b"\xef\xbb\xbf" + data.replace(b"\n \n", b"\n\n").rstrip()),
        (("diff", "--no-prefix", "HEAD~1"), lambda data: data),
        (("diff", "--unified=0", "HEAD~1"), lambda data: data),
        (("diff", "--color", "HEAD~1"), lambda data: data),
        (("format-patch", "--stdout", "-1"), lambda data: data),
        (("format-patch", "--stdout", "-1"), lambda data: data.replace(b"\n", b"\r\n")),
        (("format-patch", "--stdout", "--attach", "-1"), lambda data: data),
    ],
)
def test_forms_of_a_patch(repo, patch, command, convert):
    repo.commit({"app.py": OLD})
    repo.commit({"app.py": OLD + FLAWED}, "Add a route\n\n@@ -1 +1 @@ is how a hunk starts")
    assert repo.found("--patch", patch(*command, convert=convert)) == NEW_FLAW
    assert (repo.folder / "app.py").read_text() == OLD


def test_a_patch_is_judged_in_its_repository_whether_or_not_it_is_applied(repo, patch):
    repo.commit({"app.py": OLD.replace("\n", "\r\n").encode(), "tools.py": TOOLS})
    repo.commit({"app.py": (OLD + route("fresh", READ, "tools.run(word)")).replace("\n", "\r\n").encode()})
    file = patch()
    expected = [("command-injection", "app.py", READ)]
    assert repo.found("--patch", file) == expected
    repo.git("apply", file)
    repo.edit("app.py", "import os", "# It has moved on since.\nimport os")
    assert repo.found("--patch", file) == expected
    assert repo.scan("--patch", file)["change"]["scope"] == "tree"


def test_a_series_with_a_rename_a_deletion_and_a_binary_file(repo, patch):
    repo.commit({"old.py": OLD, "gone.py": HEAD + route("g", READ, "open(word)"), "logo.png": b"\0\1"})
    repo.commit({"old.py": None, "app.py": OLD, "gone.py": None, "logo.png": b"\0\2", "empty.py": ""})
    repo.commit({"app.py": OLD + FLAWED})
    file = patch("format-patch", "--stdout", "-2", back=2)
    assert repo.found("--patch", file) == NEW_FLAW
    assert repo.scan("--patch", file)["change"]["fixed"] == 1


def test_prose_that_has_moved_on_does_not_stop_a_patch(repo, patch):
    repo.commit({"app.py": OLD, "NEWS.md": "one\n"})
    repo.commit({"app.py": OLD + FLAWED, "NEWS.md": "two\n"})
    file = patch()
    repo.write({"NEWS.md": "three\n"})
    assert (repo.found("--patch", file), repo.code) == (NEW_FLAW, 1)


def test_plain_diff_outside_git(repo, tmp_path):
    for name, text in (("v1", OLD), ("v2", OLD + FLAWED)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "app.py").write_text(text)
    (tmp_path / "v2" / "new.py").write_text("x = 1\n")
    (tmp_path / "p").write_bytes(subprocess.run(["diff", "-ruN", "v1", "v2"], cwd=tmp_path, capture_output=True).stdout)
    assert repo.found(tmp_path / "v1", "--patch", tmp_path / "p") == NEW_FLAW
    assert repo.code == 1


PADDING = [f"step{number} = {number}" for number in range(6)]
CLASS = "import os\n\n\nclass View:\n    def get(self, request):\n        if self.on:\n" + "".join(
    f"            {line}\n" for line in PADDING
)
VIEW = "import django, os\n\n\ndef view(request):\n" + "".join(f"    {line}\n" for line in PADDING)


@pytest.mark.parametrize(
    ("name", "before", "after", "code"),
    [
        ("app.py", OLD, OLD + FLAWED, SINK),
        ("app.py", HEAD + route("a", *PADDING, READ), HEAD + route("a", *PADDING, READ, SINK), SINK),
        (
            "app.py",
            CLASS + "        else:\n            pass\n",
            CLASS + "        else:\n            os.system(request.args['q'])\n",
            "os.system(request.args['q'])",
        ),
        ("views.py", VIEW, VIEW + "    os.system(request.GET['q'])\n", "os.system(request.GET['q'])"),
        (
            "keep.c",
            COPY,
            COPY.replace("    return 0;", "    char b[8];\n    strcpy(b, argv[1]);\n    return 0;"),
            "strcpy(b, argv[1]);",
        ),
    ],
    ids=["function", "statement", "method", "django", "c"],
)
def test_a_patch_alone_is_judged_on_its_hunks_and_says_so(repo, patch, tmp_path, name, before, after, code):
    repo.commit({name: before})
    repo.commit({name: after})
    file = patch()
    (empty := tmp_path / "empty").mkdir()
    report = repo.scan(empty, "--patch", file)
    line = [each.strip() for each in after.split("\n")].index(code) + 1
    assert [(each["path"], each["line"]) for each in report["findings"]] == [(name, line)]
    assert (report["change"]["scope"], repo.code, repo.err) == ("hunks", 1, "")
    repo.run("scan", empty, "--patch", file)
    assert "judged on its hunks alone" in repo.out


def test_a_patch_that_does_not_apply_is_judged_on_its_hunks_and_is_incomplete(repo, patch):
    repo.commit({"keep.c": COPY})
    repo.commit({"keep.c": COPY.replace(C_GUARD, "")})
    file = patch()
    repo.write({"keep.c": "int x;\n"})
    change = repo.scan("--patch", file)["change"]
    assert change["scope"] == "hunks"
    assert change["lines"][0]["reason"].startswith("a check is dropped")
    assert repo.code == 3 and "does not apply" in repo.err
    repo.write({"keep.c": None})
    assert repo.run("scan", "--patch", file) == 0


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Dear all,\n", "not a unified diff"),
        ("--- a/x.py\n+++ b/x.py\n@@ -1,9 +1,9 @@\n-a\n", "cut short"),
        ("--- a/../../x.py\n+++ b/../../x.py\n@@ -1 +1 @@\n-a\n+b\n", "outside the tree"),
        ("--- a/x.py\n+++ b/x.py\n@@ -999999999 +999999999 @@\n-a\n+b\n", "starts past line"),
        ("@@ -1 +1 @@\n-a\n+b\n", "name its file"),
        ("diff --cc x.py\n", "combined diff"),
    ],
)
def test_a_bad_patch_is_a_usage_error(repo, text, problem):
    repo.write({"p": text})
    assert repo.run("scan", "--patch", "p") == 2
    assert problem in repo.err


def test_an_empty_patch_changes_nothing_and_a_missing_one_is_an_error(repo):
    repo.commit({"app.py": OLD, "p": ""})
    assert repo.run("scan", "--patch", "p") == 0
    assert "touches no source file" in repo.out
    assert repo.run("scan", "--patch", "absent") == 2
