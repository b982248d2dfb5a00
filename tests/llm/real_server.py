"""A scan with a real model behind a real server. Needs requirements-serve.txt, and is run by name from .ci/run.

The model is far too small to judge code, so this shows only that the protocol works and the safeguards hold.
"""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import urlopen

import pytest

from llm.shop import ids
from vulnagent import Settings
from vulnagent.cli import main
from vulnagent.llm.endpoint import Endpoint
from vulnagent.llm.exchange import Request
from vulnagent.llm.server import Server

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STARTUP_SECONDS = 180
REPLY_TOKENS = 32


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    log = tmp_path_factory.mktemp("serve") / "log"
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    with log.open("w") as output:
        command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, *options]
        one_thread = os.environ | {"OMP_NUM_THREADS": "1"}  # more of them crawl on a busy machine
        server = subprocess.Popen(command, stdout=output, stderr=output, env=one_thread)
    try:
        deadline = time.monotonic() + STARTUP_SECONDS
        while not _is_up(port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(1)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def _is_up(port):
    try:
        with urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
            return True
    except OSError:
        return False


def test_text_and_token_counts_come_back_within_the_limit(url):
    settings = Settings(model=f"openai:{MODEL}", base_url=url)
    server = Server(Endpoint.of(settings), settings.llm)
    try:
        response = server.send(Request("You are helpful.", "Tell a long story about a lighthouse."), reply_tokens=8)
    finally:
        server.close()
    assert response.text.strip() and response.cut_off
    assert response.prompt_tokens > 0 and response.reply_tokens == 8


def test_a_scan_keeps_its_findings_and_its_budget(url, alone, capsys):
    flags = ["--model", f"openai:{MODEL}", "--base-url", url, "--max-tokens", "5000", "--format", "json"]
    settings = [f"llm.reply_tokens={REPLY_TOKENS}", "llm.concurrency=1", "llm.timeout=300", "llm.may_dismiss=true"]
    code = main(["scan", *flags, *(word for setting in settings for word in ("--set", setting))])
    report = json.loads(capsys.readouterr().out)
    model = report["model"]

    assert {finding["id"] for finding in report["findings"]} >= ids(alone)
    assert model["requests"] >= 2 and not model["stopped"]
    assert model["prompt_tokens"] + model["reply_tokens"] <= 5000
    assert model["reply_tokens"] <= REPLY_TOKENS * model["requests"]
    assert sum(stage["tokens"] for stage in report["stages"]) == model["prompt_tokens"] + model["reply_tokens"]
    assert code == 3 and model["unreviewed"] and len(report["problems"]) == 1
