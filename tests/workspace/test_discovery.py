import os
import pickle
import subprocess

import pytest

from vulnagent.core.errors import UsageError
from vulnagent.core.report import Skipped
from vulnagent.core.settings import Settings
from vulnagent.workspace.discovery import discover
from vulnagent.workspace.files import MAX_FILE_BYTES


def write(root, *names, content=b"x = 1\n"):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def git(root, *arguments):
    return subprocess.run(["git", "-C", root, *arguments], check=True, capture_output=True, text=True).stdout


def find(*paths, **settings):
    return discover(paths, Settings(**settings), {".py", ".html"})


def reasons(workspace):
    return {skipped.path: skipped.reason for skipped in workspace.skipped}


def test_the_git_top_level_is_read_and_the_paths_select(tmp_path):
    write(tmp_path, "app/a.py", "app2/B.PY", "notes.txt", "node_modules/x.py")
    git(tmp_path, "init")
    workspace = find(tmp_path / "app")
    assert (workspace.root, workspace.files, workspace.skipped) == (tmp_path, ("app/a.py", "app2/B.PY"), ())
    assert [workspace.selects(path) for path in workspace.files] == [True, False]


def test_outside_git_the_root_is_the_common_folder(tmp_path):
    write(tmp_path, "p/a/x.py", "p/b/y.py", "z.py")
    assert find(tmp_path / "p/a", tmp_path / "p/b/y.py").root == tmp_path / "p"
    assert find(tmp_path / "p/a", root=tmp_path).files == ("p/a/x.py", "p/b/y.py", "z.py")


def test_a_lone_file_is_read_without_its_folder(tmp_path):
    write(tmp_path, "p/a.py", "p/b.py", "p/c.txt", "p/gen.py", "outside.py")
    workspace = pickle.loads(pickle.dumps(find(tmp_path / "p/a.py", exclude=["gen.py"])))
    assert workspace.lone
    assert workspace.files == ("a.py",)
    candidates = ["b.py", "c.txt", "gen.py", "missing.py", "../outside.py"]
    assert list(filter(workspace.admits, candidates)) == ["b.py"]
    assert workspace.read("b.py").data == b"x = 1\n"


def test_bad_paths_are_usage_errors(tmp_path):
    write(tmp_path, "a/x.py", "b/y.py")
    with pytest.raises(UsageError, match="gone: no such file"):
        find(tmp_path / "gone")
    with pytest.raises(UsageError, match="outside the root"):
        find(tmp_path / "a", root=tmp_path / "b")
    with pytest.raises(UsageError, match="not a folder"):
        find(tmp_path / "a", root=tmp_path / "gone")
    with pytest.raises(UsageError, match="not a valid pattern"):
        find(tmp_path, exclude=["!"])


@pytest.mark.parametrize(
    "patterns",
    [
        "build/",
        "\ufeffbuild\r\n/a.py\r\n",
        "*.py\n!keep.py",
        "build/\n!build/keep.py",
        "build/*\n!build/keep.py",
        "build/**\n!build/keep.py",
        "*\n!*/\n!keep.py",
        "/*\n!/src",
        "**/build/**",
        "!\n[z-a]\nbad\\\na.py",
    ],
)
def test_ignore_rules_agree_with_git_inside_and_outside_it(tmp_path, patterns):
    write(tmp_path, "a.py", "build/a.py", "build/keep.py", "src/a.py", "src/b.py", "src/build/keep.py")
    write(tmp_path, ".gitignore", content=patterns.encode())
    write(tmp_path, "src/.gitignore", content=b"!a.py\n/b.py\n")
    outside = find(tmp_path).files
    git(tmp_path, "init")
    expected = git(tmp_path, "ls-files", "--others", "--exclude-per-directory=.gitignore", "*.py").split()
    assert list(outside) == list(find(tmp_path).files) == sorted(expected)


def test_a_tracked_file_is_never_ignored(tmp_path):
    write(tmp_path, "build/deep/tracked.py", "build/loose.py", "dist/a.py", "dist/b.py")
    write(tmp_path, ".gitignore", content=b"build/\ndist/\n")
    git(tmp_path, "init")
    git(tmp_path, "add", "-f", "build/deep/tracked.py")
    workspace = find(tmp_path)
    assert workspace.files == ("build/deep/tracked.py",)
    assert reasons(workspace) == dict.fromkeys(["build/loose.py", "dist/"], "ignored by .gitignore")


def test_a_nested_repository_keeps_its_own_tracked_files(tmp_path):
    write(tmp_path, "inner/a.py")
    write(tmp_path, "inner/.gitignore", content=b"a.py\n")
    git(tmp_path / "inner", "init")
    git(tmp_path / "inner", "add", "-f", "a.py")
    assert find(tmp_path).files == ("inner/a.py",)


def test_without_git_nothing_in_a_repository_is_ignored(tmp_path, monkeypatch):
    write(tmp_path, "a.py")
    write(tmp_path, ".gitignore", content=b"a.py\n")
    git(tmp_path, "init")
    monkeypatch.setenv("PATH", "")
    workspace = find(tmp_path)
    assert workspace.files == ("a.py",)
    assert "git cannot be run" in workspace.warnings[0]


def test_the_repository_cannot_make_git_run_a_command(tmp_path):
    write(tmp_path, "a.py")
    git(tmp_path, "init")
    git(tmp_path, "add", "a.py")
    git(tmp_path, "config", "core.fsmonitor", f"touch {tmp_path}/ran #")
    assert find(tmp_path).files == ("a.py",)
    assert not (tmp_path / "ran").exists()
    git(tmp_path, "ls-files")
    assert (tmp_path / "ran").exists()


def test_each_policy_states_its_reason(tmp_path):
    root = tmp_path / "root"
    write(tmp_path, "elsewhere/secret.py")
    write(root, "a.py", "env/pyvenv.cfg", "env/b.py", "lib/site-packages/c.py", "gen/d.py", ".hg/e.py")
    write(root, "binary.py", content=bytes(range(256)) * 8)
    write(root, "large.py", content=b"#\n" * MAX_FILE_BYTES)
    write(root, "packed.py", content=b"a=1;" * 2000)
    write(root, "literal.py", content=b"a = '" + b"A" * 50_000 + b"'\nprint(a)\n")
    os.mkfifo(root / "pipe.py")
    os.mkfifo(root / ".gitignore")
    links = {"dangling.py": "gone", "loop.py": "loop.py", "up": ".", "out": "../elsewhere", "twin.py": "a.py"}
    for name, target in (links | {"out.py": "../elsewhere/secret.py"}).items():
        (root / name).symlink_to(target)

    workspace = find(root, exclude=["gen/"])

    assert workspace.files == ("a.py", "literal.py")
    assert not any(skipped.incomplete for skipped in workspace.skipped)
    assert reasons(workspace) == {
        "binary.py": "binary",
        "dangling.py": "a link that dangles",
        "env/": "a virtual environment",
        "gen/": "excluded by the settings",
        "large.py": "too large (over 5 MiB)",
        "lib/site-packages/": "installed packages",
        "loop.py": "a link that loops",
        "out.py": "a link that leaves the tree",
        "out/": "a link that leaves the tree",
        "packed.py": "minified",
        "pipe.py": "not a regular file",
        "up/": "a link that loops",
    }


def test_a_link_selects_the_file_that_it_leads_to(tmp_path):
    write(tmp_path, "shared/a.py", "shared/b.py", "app/c.py")
    (tmp_path / "app/a.py").symlink_to("../shared/a.py")
    workspace = find(tmp_path / "app", root=tmp_path)
    assert list(filter(workspace.selects, workspace.files)) == ["app/c.py", "shared/a.py"]


def test_naming_a_path_outranks_patterns(tmp_path):
    write(tmp_path, "build/deep/a.py", "gen/b.py", "c.py")
    write(tmp_path, ".gitignore", content=b"build/\nc.py\n")
    workspace = find(tmp_path / "build", tmp_path / "gen", tmp_path / "c.py", exclude=["gen"])
    assert (workspace.files, workspace.skipped) == (("build/deep/a.py", "c.py", "gen/b.py"), ())


def test_a_named_source_file_that_is_left_out_is_incomplete(tmp_path):
    write(tmp_path, "a.py", "notes.md", content=bytes(range(256)))
    assert find(tmp_path / "a.py", tmp_path / "notes.md").skipped == (
        Skipped("a.py", "binary", incomplete=True),
        Skipped("notes.md", "not a supported kind of file"),
    )


def test_a_folder_that_cannot_be_listed_is_incomplete(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        skipped = find(tmp_path).skipped
    assert skipped == (Skipped("./", "cannot be read: permission denied", incomplete=True),)
