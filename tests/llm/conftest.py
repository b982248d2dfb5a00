import os

import pytest

import vulnagent
from llm.servers import Scripted
from llm.shop import LEDGER, SHOP


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_", "GOOGLE_", "GEMINI_", "VULNAGENT_API")):
            monkeypatch.delenv(name)


@pytest.fixture
def serve(monkeypatch):
    """Starts a scripted server, and shortens the pauses between retries that no server asks for."""
    monkeypatch.setattr("vulnagent.llm.server._FIRST_PAUSE", 0.01)
    started = []

    def serve(script):
        started.append(Scripted(script))
        return started[-1]

    yield serve
    for server in started:
        server.close()


@pytest.fixture
def alone(write):
    """The shop, and what analysis alone reports of it."""
    write("app.py", SHOP)
    write("ledger.py", LEDGER)
    return vulnagent.scan()
