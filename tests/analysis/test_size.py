from random import Random

import vulnagent
from vulnagent.analysis import cfg, ir

HEAD = "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n"
ROUTE = "@app.get('/')\ndef view():\n    word = request.args['word']\n"


def lines_found(tmp_path, text):
    (tmp_path / "app.py").write_text(text)
    report = vulnagent.scan(tmp_path)
    assert not report.warnings and not report.skipped
    return [finding.location.text.strip() for finding in report.findings]


def test_input_is_followed_down_a_long_chain_of_calls(tmp_path):
    chain = "".join(f"def step{n}(word):\n    return step{n + 1}(word)\n" for n in range(700))
    text = HEAD + chain + "def step700(word):\n    os.system(word)\n" + ROUTE + "    step0(word)\n"
    assert lines_found(tmp_path, text) == ["os.system(word)"]


def test_a_huge_function_keeps_what_a_loop_or_a_closure_needs(tmp_path):
    filler = "".join(f"        part{n} = len(rounds)\n" for n in range(500))
    loop = f"    late = ''\n    for rounds in unknown():\n        os.system(late)\n{filler}        late = word\n"
    closure = "    kept = word\n    def run():\n        os.system(kept)\n"
    text = HEAD + ROUTE + closure + loop + "    run()\n"
    assert sorted(lines_found(tmp_path, text)) == ["os.system(kept)", "os.system(late)"]


def test_dominators_agree_with_their_definition():
    random, test = Random(1), ir.Constant((0, 0), None)
    for _ in range(200):
        size = random.randint(1, 9)
        exits = (ir.Branch(test, random.randrange(size), random.randrange(size)) for _ in range(size))
        blocks = [ir.Block(how if random.random() < 0.8 else ir.Return((0, 0))) for how in exits]
        for target in range(size):
            assert cfg.dominators(blocks, target) == {n for n in range(size) if cfg.dominates(blocks, n, target)}
