import gzip
import json
import subprocess
from pathlib import Path

import pytest

from evaluation import rows
from vulnagent.core.errors import UsageError
from vulnagent.evaluation import normalising
from vulnagent.evaluation.datasets import Loader
from vulnagent.evaluation.samples import draw
from vulnagent.evaluation.splits import prepare

pytestmark = pytest.mark.usefixtures("project")
MANY = [f"{name}{number}" for name in rows.NAMES[:10] for number in range(5)]


def load(dataset, name, content, **options):
    return Loader(dataset, **options).load(Path(rows.save(name, content)))[0]


def split(dataset, content, how, fit=(), seed=0, name="data.jsonl"):
    others = [Path(rows.save("fit.jsonl", fit))] if fit else []
    return prepare(Loader(dataset), Path(rows.save(name, content)), others, how, seed)


def test_every_container_gives_the_same_samples():
    expected = load("devign", "a.jsonl", rows.functions())
    assert load("devign", "a.json", rows.functions()) == load("devign", "a.csv", rows.functions()) == expected
    Path("b.jsonl.gz").write_bytes(
        gzip.compress(b"\xef\xbb\xbf" + Path("a.jsonl").read_bytes().replace(b"\n", b"\r\n\n"))
    )
    assert Loader("devign").load(Path("b.jsonl.gz"))[0] == expected


@pytest.mark.parametrize("mark", ",;\t")
def test_a_table_as_a_spreadsheet_saves_it(mark):
    Path("a.csv").write_text('\nFunc_Before,VUL,Publish Date\n"f()",1,1970-01-02\n'.replace(",", mark))
    (sample,) = Loader("bigvul").load(Path("a.csv"))[0]
    assert (sample.text, sample.label, sample.date) == ("f()\n", True, 86400)


def test_layout_and_comments_are_gone():
    messy = '/* fixed */ int  f(void)\r\n\r\n {\f\n\t g("a // b"); // bug\n}'
    assert normalising.function(messy) == ('int f(void)\n{\ng("a // b");\n}\n', [1, 3, 4, 5])


def test_flawed_lines_come_from_a_list_from_linevul_or_from_the_fix():
    code = rows.flawed("x")
    releases = [
        {"func_before": code, "vul": 1, "removed_lines": [5]},
        {"processed_func": code, "target": 1, "flaw_line_index": "4"},
        {"func_before": code, "vul": 1, "func_after": rows.fixed("x")},
    ]
    for sample in load("bigvul", "a.jsonl", releases):
        assert [sample.text.splitlines()[line - 1] for line in sample.flaws] == ["strcpy(copy, x);"]


def test_a_cell_may_be_very_long():
    assert len(load("bigvul", "a.csv", [{"func_before": "x;\n" * 100_000, "vul": 0}])[0].text) == 300_000


def test_pairs_are_consecutive_or_named():
    assert len({sample.pair for sample in load("primevul", "a.jsonl", rows.functions())}) == 12
    assert {sample.pair for sample in load("primevul", "a.jsonl", rows.functions()[1:])} == {None}
    named = sorted(({**row, "pair_id": n // 2} for n, row in enumerate(rows.functions())), key=lambda r: r["target"])
    drawn = draw(load("primevul", "a.jsonl", named), 7, seed=1)
    assert len(drawn) == 6 and len({sample.pair for sample in drawn}) == 3


def test_a_diff_keeps_only_its_code():
    noisy = rows.diff("a\n", "b\n", "NEWS") + rows.diff(rows.flawed("x"), rows.fixed("x") + "/* CVE */\n", "exploit.c")
    (sample,) = load("jit", "a.jsonl", [{"label": 0, "diff": noisy}])
    assert not any(word in sample.text for word in ("NEWS", "exploit", "CVE"))
    assert normalising.side(sample.text, "-") == " strcpy(copy, x);"


def test_the_official_commit_list_takes_its_diffs_from_clones(write):
    write("clones/o___r/a.c", rows.flawed("x"))
    git = ["git", "-C", "clones/o___r", "-c", "user.name=t", "-c", "user.email=t@example.com"]
    for command in ("init", "add .", "commit -m first", "rev-parse HEAD"):
        commit = subprocess.check_output([*git, *command.split()], text=True).strip()
    listed = [{"commit_id": each, "commit_date": 1.0, "repo": "o___r", "label": 1} for each in ("--all", commit)]
    with pytest.raises(UsageError, match=r"lists 2 commits but not their diffs; .* --clones"):
        load("jit", "a.csv", listed)
    (sample,) = load("jit", "a.csv", listed, clones=Path("clones"))
    assert sample.row == 1 and "strcpy" in normalising.side(sample.text, "+")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b"", "no rows"),
        ("a.jsonl", b'{"func": "", "target": 1}\n{', "line 2 is not valid JSON"),
        ("a.jsonl", b'{"code": "", "target": 1}', "row 0: devign needs the field func, and it has code, target"),
        ("a.jsonl", b'{"func": "", "target": 2}', "not 0 or 1"),
        ("a.jsonl", b'{"func": 3, "target": 1}', "not text"),
        ("a.json", b"[1]", "not an object"),
        ("a.jsonl.gz", gzip.compress(b"{}" * 99, mtime=0)[:20], "ended before"),
        ("a.csv", "func,target".encode("utf-16"), "save it as UTF-8"),
        ("a.csv", b"func,target\nx", "row 0 has 1 cells"),
        ("a.xlsx", b"", "ends in .csv"),
    ],
)
def test_bad_files_get_a_message(name, content, message):
    Path(name).write_bytes(content)
    with pytest.raises(UsageError, match=message):
        Loader("devign").load(Path(name))


def test_random_tests_on_a_tenth_and_keeps_pairs_whole():
    data = split("primevul", rows.functions(MANY), "random")
    assert (len(data.fitting), len(data.test), len({sample.pair for sample in data.test})) == (90, 10, 5)
    assert data.test == split("primevul", rows.functions(MANY), "random").test
    assert data.test != split("primevul", rows.functions(MANY), "random", seed=1).test


def test_chronological_tests_on_the_last_fifth():
    assert [sample.row for sample in split("jit", rows.commits(MANY), "chronological").test] == list(range(20))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("fit", [(), rows.functions()])
def test_cross_project_shares_no_project(seed, fit):
    data = split("devign", rows.functions(MANY), "cross-project", fit, seed)
    assert data.test and {each.project for each in data.test}.isdisjoint(each.project for each in data.fitting)
    assert "beta-2.6" not in {each.project for each in (*data.test, *data.fitting)}


def test_official_splits_lie_beside_the_file():
    for part, positions in (("train", "0 1 2"), ("valid", "3"), ("test", "7 5")):
        Path(f"{part}.txt").write_text(positions.replace(" ", "\n"))
    data = split("devign", rows.functions(), "official", name="function.json")
    assert (len(data.fitting), [sample.row for sample in data.test]) == (4, [5, 7])
    rows.save("primevul_train_paired.jsonl", rows.functions(MANY))
    data = split("primevul", rows.functions(), "official", name="primevul_test_paired.jsonl")
    assert (len(data.fitting), len(data.test)) == (100, 24)


@pytest.mark.parametrize(
    ("how", "message"), [("official", "no official"), ("chronological", "date"), ("cross-project", "project")]
)
def test_a_split_that_the_file_cannot_support(how, message):
    with pytest.raises(UsageError, match=message):
        split("bigvul", rows.bigvul(), how)


def test_no_test_function_is_fitted_on_however_it_is_laid_out():
    disguised = json.loads(json.dumps(rows.functions()).replace("copy, ", "copy,/* a */\\n"))
    data = split("primevul", rows.functions()[:1], None, disguised)
    assert (len(data.fitting), dict(data.left_out)) == (22, {"a fitting row occurs among the test rows": 2})
