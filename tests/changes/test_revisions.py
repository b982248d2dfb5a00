"""Which two trees are compared, and that git is only ever read."""

import os
import subprocess
import sys

import pytest

import vulnagent
from changes.programs import FLAWED, HARMLESS, HEAD, NEW_FLAW, READ, SINK, route
from vulnagent.workspace.files import MAX_FILE_BYTES

LAST = ("--commit", "HEAD")
MODES = [LAST, ("--diff", "HEAD~1"), ("--staged",), ("--patch", "../change.patch"), ()]


def test_diff_starts_at_the_merge_base_and_ends_in_the_work_tree(repo):
    repo.commit({"app.py": HEAD, "old.py": HEAD + FLAWED.replace("echo", "cat")})
    repo.git("switch", "--create", "topic")
    repo.commit({"app.py": HEAD + FLAWED})
    repo.git("switch", "main")
    repo.commit({"old.py": HEAD})
    repo.git("switch", "topic")
    assert repo.found("--diff", "main") == NEW_FLAW
    repo.write({"fresh.py": HEAD + route("f", READ, "eval(word)"), ".gitignore": "x.py", "x.py": HEAD + FLAWED})
    assert {path for _, path, _ in repo.found("--diff", "main")} == {"app.py", "fresh.py"}


def test_staged_reads_the_index_and_not_the_work_tree(repo):
    repo.write({"app.py": HEAD + FLAWED})
    repo.git("add", "app.py")
    repo.write({"app.py": HEAD + route("other", READ, "eval(word)")})
    assert repo.found("--staged") == NEW_FLAW
    assert [each.rule for each in vulnagent.scan(settings=vulnagent.Settings(staged=True)).findings] == [NEW_FLAW[0][0]]


def test_a_hook_sees_what_commit_all_is_about_to_commit(repo):
    repo.commit({"app.py": HEAD})
    repo.write(
        {"app.py": HEAD + FLAWED, ".git/hooks/pre-commit": f"#!/bin/sh\n{sys.executable} -m vulnagent scan --staged"}
    )
    (repo.folder / ".git/hooks/pre-commit").chmod(0o755)
    with pytest.raises(subprocess.CalledProcessError) as refused:
        repo.git("commit", "--all", "--message", "Flaw")
    assert b"command-injection" in refused.value.stderr


def test_root_old_and_merge_commits(repo):
    root = repo.commit({"app.py": HEAD + FLAWED})
    repo.git("switch", "--create", "topic")
    repo.commit({"topic.py": HEAD + route("t", READ, "eval(word)")})
    repo.git("switch", "main")
    repo.commit({"app.py": None})
    repo.git("merge", "--no-edit", "topic")
    assert repo.found("--commit", root) == NEW_FLAW
    assert [path for _, path, _ in repo.found(*LAST)] == ["topic.py"]


def test_a_root_below_the_top_level(repo):
    repo.commit({"service/app.py": HEAD})
    repo.commit({"service/app.py": HEAD + FLAWED, "other.py": HEAD + FLAWED})
    for mode in (LAST, ("--diff", "HEAD~1")):
        assert repo.found(*mode, "--root", "service") == NEW_FLAW


@pytest.mark.parametrize(
    "name", ["a b.py", "é\t\"'.py", "new\nline.py", "-x.py", ":(top)*.py", os.fsdecode(b"\xff.py")]
)
def test_odd_file_names(repo, name):
    repo.commit({name: HEAD})
    repo.commit({name: HEAD + FLAWED})
    (repo.folder.parent / "change.patch").write_bytes(repo.git("show"))
    for mode in (LAST, ("--diff", "HEAD~1"), ("--patch", "../change.patch")):
        assert repo.found(*mode) == [("command-injection", name, SINK)]


@pytest.mark.parametrize("revision", ["nonsense", "", "--output=x", "HEAD..HEAD", "HEAD^{tree}", "^HEAD", "HEAD~9"])
@pytest.mark.parametrize("flag", ["--commit", "--diff"])
def test_a_bad_revision_is_a_usage_error(repo, flag, revision):
    repo.commit({"app.py": HEAD})
    assert repo.run("scan", f"{flag}={revision}") == 2
    assert repo.err.startswith(f"error: {flag}")


def test_one_target_at_a_time_and_only_in_git(repo, tmp_path):
    assert repo.run("scan", "--staged", *LAST) == 2
    assert "cannot be used together" in repo.err
    (tmp_path / "plain").mkdir()
    assert repo.run("scan", "--staged", tmp_path / "plain") == 2
    assert "needs a git repository" in repo.err


def test_a_shallow_clone_is_told_how_to_mend_itself(repo, tmp_path):
    repo.commit({"app.py": HEAD})
    repo.git("switch", "--create", "topic")
    repo.commit({"app.py": HEAD + FLAWED})
    repo.git("clone", "--depth=1", "--no-single-branch", repo.folder.as_uri(), clone := tmp_path / "clone")
    assert repo.run("scan", clone, "--diff", "origin/main") == 2
    assert "`git fetch --unshallow`" in repo.err
    repo.git("fetch", "--unshallow", cwd=clone)
    assert repo.found(clone, "--diff", "origin/main") == NEW_FLAW

    repo.git("clone", "--depth=1", repo.folder.as_uri(), clone := tmp_path / "tip")
    assert repo.run("scan", clone, *LAST) == 2
    assert "`git fetch --deepen=1`" in repo.err
    repo.git("fetch", "--deepen=1", cwd=clone)
    assert repo.found(clone, *LAST) == NEW_FLAW


def test_a_partial_clone_that_lacks_the_old_code_is_incomplete(repo, tmp_path):
    repo.commit({"app.py": HEAD + FLAWED, "other.py": HEAD})
    repo.commit({"app.py": HEAD + FLAWED + HARMLESS})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--filter=blob:none", repo.folder.as_uri(), clone := tmp_path / "clone")
    assert repo.run("scan", clone, *LAST) == 3
    assert "app.py: before the change, its content is not in this partial clone" in repo.out


def test_a_change_without_source_files_says_so(repo):
    repo.commit({"app.py": HEAD + FLAWED, "broken.py": "$$$ ???"})
    repo.write({"README": "x", "logo.png": bytes(range(256))})
    (repo.folder / "alias.py").symlink_to("app.py")
    repo.git("add", "--all")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},library")
    assert repo.run("scan", "--staged") == 0
    assert "The change touches no source file" in repo.out
    assert "a submodule: library/" in repo.out
    repo.write({"app.py": HEAD + FLAWED + HARMLESS})
    assert repo.run("scan", "--diff", "HEAD") == 0


@pytest.mark.parametrize(
    "content", [bytes(range(256)), b"#" * (MAX_FILE_BYTES + 1), b"$$$ ???"], ids=["binary", "large", "junk"]
)
def test_a_touched_source_file_that_cannot_be_read_makes_the_scan_incomplete(repo, content):
    repo.commit({"app.py": HEAD, "odd.py": content})
    repo.commit({"odd.py": content + b"#"})
    for mode in (LAST, ("--diff", "HEAD~1")):
        assert [(each["path"], each["incomplete"]) for each in repo.scan(*mode)["skipped"]] == [("odd.py", True)]
        assert repo.code == 3
    assert repo.run("scan", "--diff", "HEAD") == 0


def test_nothing_in_the_repository_is_written_or_run(repo, tmp_path):
    repo.commit({"app.py": HEAD, ".gitattributes": "* filter=x diff=x merge=x\n"})
    repo.commit({"app.py": HEAD + FLAWED})
    repo.write({"app.py": HEAD + FLAWED + HARMLESS})
    repo.git("add", "app.py")
    repo.write({"app.py": HEAD + FLAWED + HARMLESS + "x = 1\n"})
    (tmp_path / "change.patch").write_bytes(repo.git("diff"))

    marker, script = tmp_path / "ran", tmp_path / "mark"
    script.write_text(f"#!/bin/sh\ntouch {marker}\ncat\n")
    script.chmod(0o755)
    for hook in ("post-index-change", "reference-transaction", "post-checkout", "pre-auto-gc"):
        (repo.folder / ".git/hooks" / hook).symlink_to(script)
    commands = """core.fsmonitor core.pager core.editor core.sshCommand core.askPass core.alternateRefsCommand
        diff.external diff.x.textconv diff.x.command filter.x.clean filter.x.smudge merge.x.driver gpg.program
        pager.log pager.diff-tree pager.cat-file credential.helper remote.origin.uploadpack"""
    for name in commands.split():
        repo.git("config", name, str(script))
    repo.git("config", "log.showSignature", "true")

    def state():
        return {
            file: (file.stat().st_mtime_ns, file.is_file() and file.read_bytes()) for file in repo.folder.rglob("*")
        }

    before = state()
    for mode in MODES:
        assert repo.scan(*mode)["files"] == 1
    assert not marker.exists()
    assert state() == before
    subprocess.run(["git", "diff"], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    assert marker.exists()
