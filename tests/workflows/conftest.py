import json

import pytest

from vulnagent.cli import main


@pytest.fixture
def review(project, capsys):
    """Runs the command on a log, and gives its JSON report, with the exit code and all alerts added."""

    def review(log, *arguments):
        file = project.parent / "other.sarif"
        file.write_bytes(log if isinstance(log, bytes) else json.dumps(log).encode())
        code = main(["review", str(file), "--format", "json", "--show-dismissed", *arguments])
        printed = capsys.readouterr()
        report = json.loads(printed.out or "{}") | {"exit": code, "stderr": printed.err}
        return report | {
            "all": [each for part in ("findings", "dismissed", "suppressed") for each in report.get(part, ())]
        }

    return review
