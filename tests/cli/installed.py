"""Each way of installing, for real and outside the checkout. Plain `pytest` does not collect it; `.ci/run` names it."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

CHECKOUT = Path(__file__).parents[2]
ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text())
GITLAB = yaml.safe_load((CHECKOUT / "examples/ci/gitlab.yml").read_text())
FLAW = 'import os\nfrom flask import request\nfrom app import app\n\n@app.get("/ping")\ndef ping():\n'
FLAW += '    os.system("ping " + request.args["host"])\n'

# Taken before the tests' empty home hides pip's settings and cache. Compiling is most of an install's time.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
    "PIP_COMPILE": "0",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    **{f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")},
}


def run(*command, exits=0, folder=None, **environment):
    environment = ENVIRONMENT | {name: str(value) for name, value in environment.items()}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)
    assert result.returncode == exits, result.stdout + result.stderr
    return result.stdout + result.stderr


def bash(script, **options):
    return run("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script, **options)


def commit_all(folder):
    bash("git init -qb main && git add -A && git commit -qm work", folder=folder)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of what is installed, as it stands in the work tree."""
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(CHECKOUT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".pre-commit-hooks.yaml"):
        shutil.copy(CHECKOUT / name, folder)
    commit_all(folder)
    return folder


@pytest.fixture
def shop(project, write):
    """The example on `origin/main`, with modules that a careless `python -m` would run."""
    shutil.copytree(CHECKOUT / "examples/bookshop", project, dirs_exist_ok=True)
    for name in ("venv", "pip", "vulnagent"):
        write(f"{name}.py", "raise SystemExit('the scanned code was run')\n")
    commit_all(project)
    run("git", "update-ref", "refs/remotes/origin/main", "HEAD")
    return project


def test_a_wheel_installs_and_scans_and_names_the_command_for_an_extra(source, shop, tmp_path):
    run(sys.executable, "-Im", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    run(sys.executable, "-Im", "venv", tmp_path / "env")
    run(tmp_path / "env/bin/pip", "install", "--quiet", wheel)
    vulnagent = tmp_path / "env/bin/vulnagent"

    assert "3 findings" in run(vulnagent, "scan", "--no-cache", f"--also=html={tmp_path}/report.html", exits=1)
    assert "catalogue.py" in (tmp_path / "report.html").read_text()
    assert "stack-overflow" in run(vulnagent, "scan", "--no-cache", CHECKOUT / "examples/greeter/greet.c", exits=1)
    examined = run(vulnagent, "doctor")
    assert re.findall(r"(?m)^ok +(\w+)", examined) == ["settings", "grammars", "git", "cache", "sandbox", "compiler"]
    assert f"pip install '{wheel}[llm]'" in examined

    command = run(vulnagent, "mcp", exits=2).partition("needs the mcp extra: ")[2]
    run(*shlex.split(command), "--quiet", folder=tmp_path)
    assert re.search(r"ok +mcp extra", run(vulnagent, "doctor"))


def test_the_gitlab_jobs_install_from_a_git_url_and_scan(source, shop, write, tmp_path):
    run(sys.executable, "-Im", "check_jsonschema", "--builtin-schema=gitlab-ci", CHECKOUT / "examples/ci/gitlab.yml")
    install = "\n".join(GITLAB[".vulnagent"]["before_script"])
    bash(f'{install}\necho -n "$PATH" >"$TMPDIR/path"', VULNAGENT_SOURCE=f"git+{source.as_uri()}", TMPDIR=tmp_path)
    job = {
        "PATH": (tmp_path / "path").read_text(),
        "XDG_CACHE_HOME": tmp_path,
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": "HEAD",
    }

    bash("\n".join(GITLAB["vulnagent-sast"]["script"]), **job)
    report = shop / GITLAB["vulnagent-sast"]["artifacts"]["reports"]["sast"]
    assert len(json.loads(report.read_text())["vulnerabilities"]) == 3
    write("ping.py", FLAW)
    assert "1 new finding" in bash("\n".join(GITLAB["vulnagent-change"]["script"]), exits=1, **job)
    assert f"install 'vulnagent-x[cluster] @ git+{source.as_uri()}@" in bash("vulnagent doctor", **job)


def test_the_action_annotates_a_pull_request(source, shop, write, tmp_path):
    _, install, scan = ACTION["runs"]["steps"]
    outputs, summary = tmp_path / "outputs", tmp_path / "summary"
    runner = {"RUNNER_TEMP": tmp_path, "GITHUB_OUTPUT": outputs, "GITHUB_STEP_SUMMARY": summary}
    bash(install["run"], PYTHON=sys.executable, EXTRAS="", GITHUB_ACTION_PATH=source, **runner)

    def step(exits, diff="", arguments=""):
        outputs.write_text("")
        log = bash(scan["run"], exits=exits, DIFF=diff, ARGUMENTS=arguments, XDG_CACHE_HOME=tmp_path, **runner)
        return log, dict(line.split("=", 1) for line in outputs.read_text().splitlines())

    write("my $(tools)/ping.py", FLAW)
    log, given = step(1, diff="origin/main")
    assert re.findall(r"(?m)^::error file=(.*?),", log) == ["my $(tools)/ping.py"]
    assert "**1 new finding" in summary.read_text()
    assert sorted(os.listdir(given["reports"])) == ["report.html", "report.json", "report.md", "report.sarif"]
    assert "1 finding " in step(1, arguments="'my $(tools)'\n--fail-on high")[0]
    assert step(0, diff="origin/main", arguments="templates")[1]["exit-code"] == "0"
    assert step(2, diff="origin/gone")[1] == {"exit-code": "2"}


def test_actionlint_accepts_the_workflow_and_the_actions_steps(project, write):
    run(sys.executable, "-Im", "check_jsonschema", "--builtin-schema=github-actions", CHECKOUT / "action.yml")
    write("action/action.yml", (CHECKOUT / "action.yml").read_text())
    workflow = (CHECKOUT / "examples/ci/github.yml").read_text()
    write(".github/workflows/example.yml", workflow.replace("OWNER/vulnagent-x@COMMIT", "./action"))
    # actionlint reads the steps of workflows only.
    inputs = {name: {"type": "string", "default": each["default"]} for name, each in ACTION["inputs"].items()}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    write(".github/workflows/steps.yml", yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}}))
    commit_all(project)
    assert shutil.which("shellcheck"), "actionlint passes over scripts without it"
    assert run("actionlint") == ""


def test_the_hook_stops_a_commit_that_adds_a_flaw(source, shop, write, tmp_path):
    hook = {"id": "vulnagent", "args": ["--no-cache"]}
    repository = {"repo": str(source), "rev": run("git", "rev-parse", "HEAD", folder=source).strip(), "hooks": [hook]}
    write(".pre-commit-config.yaml", yaml.dump({"repos": [repository]}))
    own = {"PRE_COMMIT_HOME": tmp_path / "hooks", "XDG_DATA_HOME": tmp_path}
    pre_commit = f"{shlex.quote(sys.executable)} -Im pre_commit"

    assert "Passed" in bash(f"{pre_commit} install && git add -A && git commit -m hook", **own)
    write("ping.py", FLAW)
    assert "1 new finding" in bash("git add ping.py && git commit -m ping", exits=1, **own)
    run("git", "commit", "--no-verify", "-m", "ping")
    assert "1 new finding" in bash(f"{pre_commit} run --from-ref origin/main --to-ref HEAD", exits=1, **own)
    assert "4 findings" in bash(f"{pre_commit} run --all-files", exits=1, **own)
