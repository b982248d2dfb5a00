import json
import subprocess
from textwrap import dedent

import pytest

from vulnagent.cli import main


class Repository:
    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys
        self.git("init", "--quiet", "--initial-branch=main")

    def git(self, *arguments, cwd=None):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments]
        return subprocess.run(command, cwd=cwd or self.folder, check=True, capture_output=True).stdout

    def write(self, files):
        """None deletes a file."""
        for name, text in files.items():
            (file := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                file.unlink()
            else:
                file.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new, 1))

    def commit(self, files=None, message="Edit"):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD").decode().strip()

    def run(self, *arguments):
        """Keeps the output in `out` and `err`, and returns the exit code."""
        self.code = main([str(argument) for argument in arguments])
        self.out, self.err = self._capsys.readouterr()
        return self.code

    def scan(self, *arguments):
        assert self.run("scan", "--format", "json", "--show-dismissed", *arguments) != 2, self.err
        return json.loads(self.out)

    def found(self, *arguments):
        """Each finding's rule, file and line of code."""
        findings = self.scan(*arguments)["findings"]
        return [(each["rule"], each["path"], each["location"]["text"].strip()) for each in findings]


@pytest.fixture
def repo(project, capsys, monkeypatch):
    for name in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
        monkeypatch.delenv(name, raising=False)
    return Repository(project, capsys)


@pytest.fixture(params=["tree", "neighbourhood"])
def either_scope(request, monkeypatch):
    """Runs a test again as if the tree were large."""
    if request.param == "neighbourhood":
        monkeypatch.setattr("vulnagent.pipeline.scoping.LARGE_TREE_BYTES", -1)
    return request.param
