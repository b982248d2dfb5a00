import json
import re
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from llm.servers import Raw, Scripted
from vulnagent.cli import main
from vulnagent.core import extras


@pytest.fixture
def doctor(project, capsys, monkeypatch):
    """On a machine with no program at all. `installed.py` runs it on one that has them."""
    monkeypatch.setenv("PATH", str(project))

    def doctor(*flags):
        return main(["doctor", *flags]), re.sub(r"\s+", " ", capsys.readouterr().out)

    return doctor


def test_what_is_optional_is_given_a_remedy_and_fails_nothing(doctor):
    code, output = doctor()
    assert code == 0
    assert "ok grammars Python, C, C++, JavaScript, TypeScript, Java, Go, PHP" in output
    for name, remedy in {"git": "git", "sandbox": "bubblewrap", "compiler": "gcc"}.items():
        assert re.search(f"absent {name} [^:]* to mend: install {remedy}", output)


def test_a_broken_grammar_fails(doctor, monkeypatch):
    monkeypatch.setitem(sys.modules, "tree_sitter_go", None)
    code, output = doctor()
    assert code == 1
    assert "broken grammar Go" in output and "Java, PHP" in output


def test_broken_settings_fail_and_the_rest_is_still_tried(doctor, write):
    write("vulnagent.toml", "fail-om = 'high'\n")
    code, output = doctor()
    assert code == 1
    assert "broken settings" in output and "ok grammars" in output


@pytest.mark.parametrize(
    ("reply", "expected", "verdict"), [("Yes.", 0, "ok model openai:m answers"), (Raw(401), 1, "set VULNAGENT_API_KEY")]
)
def test_the_named_model_is_sent_one_request(doctor, monkeypatch, reply, expected, verdict):
    monkeypatch.delenv("VULNAGENT_API_KEY", raising=False)
    with closing(Scripted(lambda _: reply)) as server:
        code, output = doctor("--model", "openai:m", "--base-url", server.url)
    assert (code, len(server.heard)) == (expected, 1)
    assert verdict in output


@pytest.mark.parametrize(
    ("installer", "origin", "command"),
    [
        ("pip", {"url": "{folder}", "dir_info": {"editable": True}}, "-m pip install -e '{path}[llm]'"),
        ("uv", {"url": "{folder}", "dir_info": {}}, "uv pip install --python {python} '{path}[llm]'"),
        ("pip", {"url": "{folder}/gone.whl"}, "in a clone of the project, run {python} -m pip install '.[llm]'"),
        ("pip", {}, "in a clone of the project, run {python} -m pip install '.[llm]'"),
    ],
    ids=["editable", "uv", "wheel-gone", "unknown"],
)
def test_an_extra_is_installed_from_where_this_copy_came(monkeypatch, tmp_path, installer, origin, command):
    (folder := tmp_path / "my tools").mkdir()
    files = {"INSTALLER": installer, "direct_url.json": json.dumps(origin).replace("{folder}", folder.as_uri())}
    monkeypatch.setattr(extras.metadata, "distribution", lambda _: SimpleNamespace(read_text=files.get))
    monkeypatch.setattr(sys, "executable", "python")
    assert extras.install_command("llm").endswith(command.format(path=folder, python="python"))
