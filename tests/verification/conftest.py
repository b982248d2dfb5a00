import json
import os
import shutil
from types import SimpleNamespace

import pytest

from vulnagent.cli import main
from vulnagent.core.verification import SandboxSettings
from vulnagent.verification.sandbox import Bubblewrap, NoSandbox


def _missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def sandbox():
    try:
        return Bubblewrap(SandboxSettings())
    except NoSandbox as error:
        _missing(str(error))


@pytest.fixture
def compiler(sandbox):
    if not shutil.which("g++"):
        _missing("g++ is not installed")


@pytest.fixture
def run(project, capfd):
    """Runs the command line in the project."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run


@pytest.fixture
def scan(run):
    """Gives the JSON report, with the exit code, and the findings by rule and function."""

    def scan(*arguments):
        result = run("scan", "--format", "json", *arguments)
        report = json.loads(result.out)
        found = {(each["rule"], each["function"]): each for each in (*report["findings"], *report.get("dismissed", ()))}
        return SimpleNamespace(code=result.code, report=report, found=found, err=result.err)

    return scan
