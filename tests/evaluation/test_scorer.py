import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import vulnagent
from evaluation import rows
from vulnagent.core.finding import Term
from vulnagent.core.settings import Settings
from vulnagent.evaluation import training
from vulnagent.evaluation.fitting import Rows, balanced
from vulnagent.evaluation.methods.graphs import EDGE_KINDS, graph_of
from vulnagent.evaluation.observing import observe_function
from vulnagent.evaluation.samples import Sample
from vulnagent.screening.learned import FIRST, SHIPPED, Scorer, Stage, shipped
from vulnagent.screening.tokens import read

OVERFLOW = "void f(void) { char b[4]; b[9] = 0; }"


def test_the_shipped_scorer_is_small_and_says_what_it_was_trained_on():
    assert SHIPPED.stat().st_size < 2_000_000
    assert all(name in shipped().trained_on for name in ("devign", "bigvul", "primevul"))


def test_a_reading_ignores_layout_and_comments():
    assert read("int f(int a){return a+1;}") == read("int\tf (int a) // x\n{ return a\n + /* y */ 1; }")


def test_facts_tell_a_tested_index_from_an_untested_one():
    def facts(guard):
        return observe_function(f"int f(int *p, int i) {{ {guard} return p[i]; }}", Settings()).facts

    assert facts("")["untested index parameter"] == 1
    guarded = facts("if (i >= 8) return 0;")
    assert (guarded["tested index parameter"], guarded["range guard"]) == (1, 1) and "untested index" not in guarded


def test_exported_trees_give_what_scikit_learn_does():
    chance = np.random.default_rng(0)
    inputs = np.log1p(chance.integers(0, 6, (600, 3)))
    model = training._boosted(inputs, (inputs[:, 0] > 1) ^ (inputs[:, 1] > 1), np.ones(600))
    trees = [training._tree(tree.nodes, 0, "abc", 1.0) for (tree,) in model._predictors]
    stage = Stage("s", model._baseline_prediction.item(), {}, trees)
    exported = [stage.logit(dict(zip("abc", row, strict=True))) for row in inputs]
    assert exported == pytest.approx(model.decision_function(inputs), abs=1e-3)


def test_the_last_stage_learns_from_facts_and_survives_saving():
    labels = random.Random(0).choices([True, False], k=200)
    samples = [Sample(n, f"int f{n}(void);", label) for n, label in enumerate(labels)]
    fitting = Rows.of(samples, 0)
    text = training.fit_text((read(sample.text) for sample in samples), fitting)
    fitted = training.fit_facts(text, range(200), [{"hazard": 3 * label} for label in labels], fitting)
    scorer = Scorer.loads(fitted.scorer.dumps())
    assert scorer.logit(read("int g(void);"), {"hazard": 3}) > 0 > scorer.logit(read("int g(void);"), {})


def test_the_exported_terms_and_sizes_rank_unseen_code():
    def code(number, call, padding):
        return f"int f{number}(void) {{ {call}(); {'x++; ' * padding}}}"

    chance = random.Random(0)
    cases = [(chance.choice(["read_header", "draw_button"]), chance.choice([1, 30])) for _ in range(200)]
    samples = [Sample(n, code(n, *case), case == ("read_header", 30)) for n, case in enumerate(cases)]
    fitted = training.fit_text((read(sample.text) for sample in samples), Rows.of(samples, 0))
    first = replace(fitted.scorer, stages=[])
    exported = [first.logit(read(sample.text), {}) for sample in samples]
    assert exported == pytest.approx(fitted.inputs[FIRST], abs=1)
    known, related, other = (first.logit(read(code(999, c, 30)), {}) for c in ("read_header", "ReadHeader", "paint"))
    assert known > related > other


@pytest.mark.parametrize("paired", [False, True])
def test_labels_given_by_lot_cannot_be_learned(paired):
    """A prior that had seen the held-out rows would make their logits look good."""
    chance = random.Random(0)
    labels = [label for _ in range(300) for label in chance.sample([True, False], 2)]
    calls = ("".join(f"g{chance.randrange(2000)}();" for _ in range(20)) for _ in labels)
    samples = [
        Sample(n, f"void f() {{ {body} }}", label, pair=n // 2 if paired else None)
        for n, (body, label) in enumerate(zip(calls, labels, strict=True))
    ]
    fitted = training.fit_text((read(sample.text) for sample in samples), Rows.of(samples, 0))
    assert roc_auc_score(labels, fitted.inputs[FIRST]) < 0.58


def test_on_pairs_it_learns_what_fixes_change():
    samples = [
        Sample(2 * n + (not label), write(name), label, pair=name)
        for n, name in enumerate(rows.NAMES)
        for label, write in ((True, rows.flawed), (False, rows.fixed))
    ]
    fitting = Rows.of(samples, 0)
    assert fitting.pairs.tolist() == [[n, n + 1] for n in range(0, len(samples), 2)]
    scorer = training.fit_text((read(sample.text) for sample in samples), fitting).scorer
    assert scorer.logit(read(rows.flawed("other")), {}) > 0 > scorer.logit(read(rows.fixed("other")), {})


def test_a_balanced_draw_stands_for_all_the_rows():
    drawn = balanced([Sample(n, str(n), n < 10) for n in range(1000)], 40, seed=0)
    assert [sum(each.weight for each in drawn if each.label is label) for label in (True, False)] == [10, 990]


def test_a_graph_has_every_kind_of_edge():
    graph = graph_of(rows.fixed("x"))
    assert {kind for kind, _, _ in graph.edges} == set(EDGE_KINDS) and ("Import", "strlcpy") in graph.nodes


def test_scans_use_it_for_c_alone(write):
    write("a.c", OVERFLOW)
    write(
        "a.py", "import os, flask\napp = flask.Flask('a')\n@app.get('/')\ndef f(): os.system(flask.request.args['c'])"
    )

    def risks(**weights):
        findings = vulnagent.scan(".", settings=Settings(weights=weights)).findings
        return {f.path: item for f in findings for item in f.evidence if item.term is Term.RISK}

    usual, without, alone = risks(), risks(gamma=0), risks(alpha=0, beta=0)
    assert usual["a.py"] == without["a.py"]
    assert f"S_lm {alone['a.c'].strength:.2f}" in usual["a.c"].summary
    assert usual["a.c"].strength == pytest.approx(0.8 * without["a.c"].strength + 0.2 * alone["a.c"].strength, abs=2e-3)


def test_a_scan_loads_no_heavy_package(write):
    write("a.c", OVERFLOW)
    script = "import sys; from vulnagent.cli import main; main(['scan']); print({'numpy', 'sklearn'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")
