"""`--dry-run` and `--batch`, which need no key and no network."""

import json

import pytest

from llm.servers import Heard, in_turn
from llm.shop import NOTHING, SECRET, answering, cite, ids, scan
from vulnagent.cli import main

FLAW = {"rule": "business-logic", "certainty": "high", **cite('move(request.form["to"], amount)')}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "batch"


@pytest.fixture
def round_(alone, folder, capsys):
    def round_(*flags):
        code = main(["scan", "--model", "openai:gpt-4o", "--batch", str(folder), "--format", "json", *flags])
        return code, json.loads(capsys.readouterr().out)

    return round_


def pending(folder):
    return [json.loads(line) for line in (folder / "requests.jsonl").read_text().splitlines()]


def replies(folder, script):
    for request in pending(folder):
        reply = script(Heard("", {}, json.dumps(request["body"])))
        body = {"choices": [{"message": {"content": reply if isinstance(reply, str) else json.dumps(reply)}}]}
        yield json.dumps({"custom_id": request["custom_id"], "response": {"status_code": 200, "body": body}}) + "\n"


def test_a_dry_run_prints_exactly_what_a_real_one_sends(alone, serve, capsys):
    server = serve(in_turn(NOTHING))
    dry = scan(server, dry_run=True)
    assert not server.heard and ids(dry) == ids(alone) and dry.complete
    assert not any(stage.tokens for stage in dry.stages)
    scan(server, cache=False)
    assert {(r.instructions, r.material) for r in dry.model.planned} == {
        (heard.instructions, heard.material) for heard in server.heard
    }

    assert main(["scan", "--model", "anthropic:claude-sonnet-4-5", "--dry-run"]) == 1
    text = capsys.readouterr().out
    assert "You are the Security Agent" in text and "| def transfer():" in text and "at a cost of about $0.0" in text
    assert SECRET not in text


def test_a_dry_run_keeps_to_the_budget_and_keeps_json_clean(alone, capsys):
    assert main(["scan", "--dry-run", "--max-tokens", "3000", "--format", "json"]) == 1
    output, errors = capsys.readouterr()
    model = json.loads(output)["model"]
    assert 0 < sum(request["prompt_tokens"] + request["reply_tokens"] for request in model["planned"]) <= 3000
    assert "the budget ran out" in {region["reason"] for region in model["unreviewed"]} and "Dry run" in errors


def test_a_batch_goes_round_until_nothing_is_pending(alone, round_, folder):
    script = answering("security", "def transfer", findings=[FLAW])
    code, report = round_()
    assert code == 3 and "another round is needed" in report["problems"][0]
    assert {finding["id"] for finding in report["findings"]} == ids(alone)
    assert {(r["method"], r["url"], r["body"]["model"]) for r in pending(folder)} == {
        ("POST", "/v1/chat/completions", "gpt-4o")
    }
    assert len({r["custom_id"] for r in pending(folder)}) == len(pending(folder)) and SECRET not in str(pending(folder))

    (folder / "output.jsonl").write_text("".join(replies(folder, script)))
    assert round_()[0] == 3
    (request,) = pending(folder)
    assert request["body"]["messages"][0]["content"].startswith("You are the Sceptic")

    (folder / "output.jsonl").write_text("".join(replies(folder, script)))
    code, report = round_()
    assert code == 1 and not report["problems"] and not (folder / "requests.jsonl").exists()
    assert "business-logic" in {finding["rule"] for finding in report["findings"]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_replies_may_be_saved_as_windows_saves_them(round_, folder, encoding):
    round_()
    text = "\n".join(replies(folder, in_turn(NOTHING)))
    (folder / "requests.jsonl").write_text(text, encoding=encoding, newline="\r\n")
    assert [round_()[0], round_()[0]] == [1, 1]


def test_an_unusable_line_is_named_and_its_request_stays_pending(round_, folder):
    round_()
    asked = pending(folder)
    first, _, *rest = replies(folder, in_turn(NOTHING))
    failed = json.dumps({"custom_id": asked[1]["custom_id"], "response": None, "error": {"code": "batch_expired"}})
    (folder / "output.jsonl").write_text("".join([*rest, first[:40] + "\n", failed]))
    code, report = round_()
    assert code == 3 and pending(folder) == asked[:2]
    assert f"output.jsonl:{len(rest) + 1}: not valid JSON" in report["warnings"][0]


def test_a_malformed_reply_is_asked_for_once_more(alone, round_, folder):
    for _ in range(2):
        round_()
        (folder / "output.jsonl").write_text("".join(replies(folder, in_turn("All of this code is safe."))))
    code, report = round_()
    assert code == 3 and "malformed" in report["problems"][0] and not (folder / "requests.jsonl").exists()
    assert {finding["id"] for finding in report["findings"]} == ids(alone)


def test_a_batch_cannot_cost_more_than_the_budget(round_, folder):
    round_("--max-tokens", "12000")
    most = [r["body"]["max_completion_tokens"] + len(str(r["body"]["messages"])) // 4 for r in pending(folder)]
    assert 1 < len(most) < 4 and sum(most) <= 12000


def test_replies_to_another_models_requests_are_pointed_out(round_, folder):
    round_()
    (folder / "output.jsonl").write_text("".join(replies(folder, in_turn(NOTHING))))
    assert "of the replies fit no request" in round_("--model", "openai:other")[1]["warnings"][0]
    code, report = round_()
    assert code == 1 and not report["warnings"]


def test_unusable_replies_that_were_saved_over_the_requests_are_kept(round_, folder):
    round_()
    (folder / "requests.jsonl").write_text("[\n  some replies\n]\n")
    assert round_()[0] == 3 and pending(folder) and "some replies" in (folder / "requests.bak").read_text()
