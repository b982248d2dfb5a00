"""In a scan of a change, the model is told what changed, and answers only for that."""

import subprocess

import pytest

from llm.servers import in_turn
from llm.shop import NOTHING, SHOP, answering, cite, region_of, scan
from vulnagent.cli import main

CHECK = '    if amount <= 0 or mode == "plum tart":  # pear crumble\n        abort(400)\n'
FLAW = {"rule": "business-logic", "certainty": "high", **cite('move(request.form["to"], amount)')}


@pytest.fixture
def change(write):
    def change(before, after):
        write("app.py", before)
        for command in ("init --quiet", "add .", "-c user.name=A -c user.email=a@example.org commit --quiet -m A"):
            subprocess.run(["git", *command.split()], check=True)
        write("app.py", after)

    return change


def test_a_removed_check_is_shown_without_its_texts_and_may_explain_a_flaw(change, serve, capsys):
    change(SHOP.replace("    move(", CHECK + "    move("), SHOP)
    server = serve(answering("security", "def transfer", findings=[FLAW]))
    (finding,) = scan(server, diff="HEAD").findings
    assert finding.rule == "business-logic"
    assert 'before line 34, it removed: if amount <= 0 or mode == "***":' in server.heard[0].material
    assert "plum" not in str(server.heard) and "pear" not in str(server.heard)

    main(["scan", "--diff", "HEAD", "--model", "openai:small", "--base-url", server.url])
    main(["explain", finding.id])
    assert "- the model as security (0.60)" in capsys.readouterr().out


@pytest.mark.parametrize("edit", [SHOP.replace('"done"', '"done!"'), SHOP + "    print()\n"])
def test_an_old_flaw_beside_the_change_is_not_new(change, serve, edit):
    change(SHOP, edit)
    report = scan(serve(answering("security", "def transfer", findings=[FLAW])), diff="HEAD")
    assert report.model.reviewed == 1 and not report.findings


def test_what_is_edited_comes_before_its_riskier_callers(change, serve):
    helper = "\n\ndef move(receiver, amount):\n    return amount\n"
    change(SHOP + helper, SHOP + helper.replace("return amount", "return -amount"))
    server = serve(in_turn(NOTHING))
    scan(server, diff="HEAD", k=1)
    assert {region_of(heard).splitlines()[1] for heard in server.heard} == {"38| def move(receiver, amount):"}
