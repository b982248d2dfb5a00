import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from changes.programs import COPY, FLAWED, HEAD
from vulnagent.memory import cache
from vulnagent.memory.cache import Cache


def was_analysed(report):
    return any(stage["seconds"] for stage in report["stages"])


@pytest.fixture
def entries(home):
    return lambda: sorted((home / "vulnagent" / "analysis").glob("*"))


def test_an_unchanged_tree_is_not_analysed_again(repo):
    repo.write({"app.py": HEAD + FLAWED, "keep.c": COPY})
    first, second = repo.scan(), repo.scan()
    assert was_analysed(first) and not was_analysed(second)
    assert first | {"stages": 0} == second | {"stages": 0}
    assert was_analysed(repo.scan("--no-cache"))


def test_no_cache_writes_nothing(repo, entries):
    repo.commit({"app.py": HEAD})
    repo.commit({"app.py": HEAD + FLAWED})
    repo.scan("--no-cache")
    repo.scan("--no-cache", "--commit", "HEAD")
    assert entries() == []


API = "openapi: 3.0.0\npaths:\n  /a:\n    get:\n      operationId: app.{}\n"
CONNEXION = "import connexion, os\nconnexion.App(__name__).add_api('api.yaml')\ndef run(word):\n    os.system(word)\n"
COMMANDS = [{"directory": ".", "file": "keep.c", "arguments": ["cc", "-DX"]}]


@pytest.mark.parametrize(
    "files",
    [
        {"api.yaml": API.format("run")},
        {"acme.yaml": "library: acme\nrows: []\n# edited\n"},
        {"vulnagent.toml": 'libraries = ["acme.yaml"]\ntau_low = 0.1'},
        {"compile_commands.json": json.dumps(COMMANDS)},
        {".gitignore": "keep.c"},
        {"page.html": ""},
    ],
    ids=lambda files: next(iter(files)),
)
def test_whatever_a_scan_reads_is_part_of_the_key(repo, files):
    repo.write({"app.py": CONNEXION, "api.yaml": API.format("other"), "keep.c": COPY})
    repo.write({"vulnagent.toml": 'libraries = ["acme.yaml"]', "acme.yaml": "library: acme\nrows: []\n"})
    repo.scan()
    repo.write(files)
    assert was_analysed(repo.scan())


def test_so_is_our_own_code(repo, monkeypatch):
    repo.write({"app.py": HEAD + FLAWED})
    repo.scan()
    monkeypatch.setattr(cache, "_program", lambda: "another release")
    assert was_analysed(repo.scan())


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: b"", lambda data: data[:50] + b"x" + data[51:]]
)
def test_a_damaged_entry_is_made_again(repo, entries, damage):
    repo.write({"app.py": HEAD + FLAWED})
    found = repo.found()
    for entry in entries():
        entry.write_bytes(damage(entry.read_bytes()))
    assert repo.found() == found
    assert not was_analysed(repo.scan())


def test_a_cache_that_cannot_be_written_costs_nothing_else(repo, home):
    (home / "vulnagent").mkdir()
    (home / "vulnagent" / "analysis").write_text("in the way")
    repo.write({"app.py": HEAD + FLAWED})
    assert len(repo.found()) == 1


def test_it_is_bounded_and_safe_under_concurrent_use(monkeypatch, entries):
    monkeypatch.setattr(cache, "MAX_BYTES", 2000)

    def use(number):
        store, value = Cache(enabled=True), [str(n * number) for n in range(50)]
        for _ in range(10):
            store.put(store.key(number), value)
            assert store.get(store.key(number), list[str]) in (value, None)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(use, [*range(20), *range(20)]))
    use(1)
    assert 0 < sum(entry.stat().st_size for entry in entries()) <= 2000
