import json

import numpy as np
import pandas as pd
import pytest
import sacrebleu
from click.testing import CliRunner
from rouge_score.rouge_scorer import RougeScorer
from scipy import stats
from sklearn import metrics as oracle

from lecture_lib import files, significance
from lecture_lib.cli import main

COLUMNS = ["--gold", "gold", "--a", "a", "--b", "b"]
TRANSLATIONS = files.example_path("translations.tsv")


def run(table, *options, columns=COLUMNS, charset="utf-8"):
    data = table.to_csv(index=False) if isinstance(table, pd.DataFrame) else table
    arguments = ["compare", "-", *columns, *options]
    return CliRunner(charset=charset).invoke(main, arguments, input=data)


def scores(table, *options, **named):
    result = run(table, "--json", "--resamples", "50", *options, **named)
    assert result.exit_code == 0, result.output
    found = json.loads(result.stdout)
    return [found["score_a"], found["score_b"]]


def wins(a_only, b_only, both=50):
    a, b = [1] * a_only + [0] * b_only + [1] * both, [0] * a_only + [1] * b_only + [1] * both
    return pd.DataFrame({"gold": 1, "a": a, "b": b})


def test_json_holds_the_librarys_two_sided_test_of_accuracy():
    table = wins(30, 20)
    found = json.loads(run(table, "--json").stdout)
    expected = significance.compare(table.gold, table.a, table.b)
    assert (found["n"], found["score_a"], found["score_b"]) == (100, 0.8, 0.7)
    assert found["difference"] == pytest.approx(0.1)
    assert (found["interval"], found["p_value"]) == (list(expected.interval), expected.p_value)


def test_a_messy_file_gives_the_clean_result_with_notices_on_stderr():
    clean = "gold,a,b\nNone,None,yes\nyes,yes,yes\nyes,None,None\n"
    messy = "Run 3\r\n\r\nGold ; A;B\r\nNone;none; Yes\r\n;;\r\nyes;yes.;YES\r\nyes;None;None"
    result = run(messy.encode("utf-16"), "--json")
    assert result.stdout == run(clean, "--json").stdout
    assert "'Run 3'" in result.stderr
    assert "too few for any result" in result.stderr


@pytest.mark.parametrize(
    ("table", "options", "sentence"),
    [
        (wins(40, 5), [], "A (a) is better than B (b) on accuracy"),
        (wins(5, 40), [], "B (b) is better than A (a) on accuracy"),
        (wins(5, 40), ["--alternative", "greater"], "does not show that A (a) is higher"),
        (wins(20, 18), [], "nor that they are equal"),
        (wins(0, 0), [], "cannot separate them"),
        (wins(5, 0), [], "0.0625 (two-sided, exact)"),
        (wins(5, 0), ["--test", "permutation"], "0.0625 (two-sided, exact)"),
    ],
)
def test_the_sentence_claims_only_what_the_test_shows(table, options, sentence):
    assert sentence in run(table, *options, charset="ascii").stdout


def test_label_metrics_agree_with_scikit_learn(rng):
    table = pd.DataFrame(rng.choice(["x", "y", "NA"], (60, 3)), columns=["gold", "a", "b"])
    for options, metric in {
        "macro_f1": lambda *pair: oracle.f1_score(*pair, average="macro"),
        "cohen_kappa": oracle.cohen_kappa_score,
        "recall --positive na": lambda gold, guess: oracle.recall_score(
            gold == "NA", guess == "NA"
        ),
    }.items():
        expected = [metric(table.gold, table[name]) for name in "ab"]
        assert scores(table, "--metric", *options.split()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "metric"),
    [
        ("roc_auc", oracle.roc_auc_score),
        ("average_precision", oracle.average_precision_score),
        ("log_loss", oracle.log_loss),
        ("spearman", lambda *pair: stats.spearmanr(*pair).statistic),
    ],
)
def test_score_metrics_agree_with_their_references(rng, name, metric):
    table = pd.DataFrame({"gold": [0, 1] * 20, "a": rng.random(40), "b": rng.random(40)})
    saved = table.to_csv(index=False, sep=";", decimal=",")
    expected = [metric(table.gold, table[name]) for name in "ab"]
    assert scores(saved, "--metric", name) == pytest.approx(expected)


def test_the_lower_log_loss_is_the_better():
    table = pd.DataFrame({"gold": [1] * 40, "a": np.linspace(0.8, 0.9, 40), "b": 0.6})
    assert "A (a) is better" in run(table, "--metric", "log_loss").stdout


def test_text_metrics_agree_with_sacrebleu_and_rouge_score():
    table, data = files.read_table(TRANSLATIONS), TRANSLATIONS.read_bytes()
    systems = ["--gold", "reference", "--a", "literal", "--b", "free"]
    references = [table.reference.tolist(), table.free.tolist()]
    bleu = sacrebleu.corpus_bleu(table.literal.tolist(), references).score / 100
    found = scores(data, "--metric", "BLEU", "--gold", "free", columns=systems)
    assert found == pytest.approx([bleu, 1])
    pairs = zip(table.reference, table.literal, strict=True)
    rouge = np.mean([RougeScorer(["rougeL"]).score(*pair)["rougeL"].fmeasure for pair in pairs])
    assert scores(data, "--metric", "rougel", columns=systems)[0] == pytest.approx(rouge)


def test_scores_for_each_row_need_no_gold_column():
    assert scores("a,b\n0.5,0\n1,0.5\n", "--metric", "mean", columns=COLUMNS[2:]) == [0.75, 0.25]


def test_copies_of_one_document_are_not_independent_evidence():
    table = pd.concat([wins(6, 3, 1).assign(doc=range(10))] * 20)
    alone, grouped = (
        json.loads(run(table, "--json", *o).stdout) for o in ([], ["--groups", "doc"])
    )
    assert alone["p_value"] < 0.001 < 0.1 < grouped["p_value"]


@pytest.mark.parametrize("options", [[], ["--exact-labels"]])
@pytest.mark.parametrize(
    ("gold", "system", "accuracy"),
    [
        ("1.1 1.10 1.2 1.10", "1.10 1.1 1.2 1.1", 0.25),
        ("1.10 1.2 1.10 1.2", "1.1 1.2 1.1 1.2", 0.5),
        ("US us Polish polish", "us US polish Polish", 0),
        ("1e3 1000 7 7", "1000 1e3 7.0 7", 0.5),
    ],
)
def test_a_label_is_its_text(gold, system, accuracy, options):
    table = pd.DataFrame({"gold": gold.split(), "a": system.split(), "b": gold.split()})
    assert scores(table, *options) == [accuracy, 1]


def test_a_label_that_is_never_right_is_reported():
    assert "'psotive'" in run("gold,a,b\nyes,yes,psotive\nno,no,no\n").stderr


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("truth,a,b\n1,1,0\n", [], "The columns are 'truth', 'a', 'b'"),
        ("gold,a,b\n1,1,0\n0,,0\n", [], "'a' is empty in data row 2"),
        ("gold,a,b\nyes,yes,1\nno,no,0\n", [], "no label in common"),
        ("gold,a,b\n1,0.9,1\n0,0.2,0\n1,0.7,1\n", [], "holds scores"),
        ("gold,a,b\nx,x,x\ny,y,x\n", ["--metric", "f1"], "positive label from 'x', 'y'"),
        ("gold,a,b\nx,x,x\ny,y,x\n", ["--metric", "f1", "--positive", "z"], "'z' is not one"),
        ("gold,a,b\n1,1,0\n", ["--metric", "blue"], "'bleu'"),
        ("gold,a,b\n1,1,0\n", ["--positive", "1"], "no positive label"),
        ("gold,a,b\n1,1,0\n", ["--metric", "log_loss"], "infinite"),
        ("gold,a,b\n1,1,0\n", ["--confidence", "95"], "confidence"),
        ("gold,a,b\nhi,hi,ho\n,hi,ho\n", ["--metric", "bleu"], "row 2 has no reference"),
        ("gold,a,b\n1,1,0\n", ["--test", "bootstrap"], "Use --test auto"),
        ("", [], "empty"),
    ],
)
def test_a_mistake_exits_2_with_one_line(data, options, cause):
    result = run(data, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert cause in line


RUNS = ["--gold", "gold", "--a", "a1", "--a", "a2", "--a", "a3", "--b", "b"]


@pytest.fixture
def seeds(rng):
    gold = np.arange(200) % 2
    accuracies = {"a1": 0.9, "a2": 0.92, "a3": 0.91, "b": 0.6}
    runs = {name: np.where(rng.random(200) < p, gold, 1 - gold) for name, p in accuracies.items()}
    return pd.DataFrame({"gold": gold, **runs})


def test_repeated_columns_are_the_runs_of_a_system(seeds):
    found = json.loads(run(seeds, "--json", columns=RUNS).stdout)
    expected = significance.compare(seeds.gold, [seeds.a1, seeds.a2, seeds.a3], seeds.b)
    assert (found["interval"], found["p_value"]) == (list(expected.interval), expected.p_value)
    assert "runs_b" not in found
    assert "A (a1, a2, a3) is better" in found["conclusion"]
    assert "and of training" in found["conclusion"]


@pytest.mark.parametrize(
    ("metric", "score"),
    [
        ("f1", oracle.f1_score),
        ("cohen_kappa", oracle.cohen_kappa_score),
        ("roc_auc", oracle.roc_auc_score),
        ("rouge1", oracle.accuracy_score),
    ],
)
def test_every_kind_of_metric_takes_runs(seeds, metric, score):
    runs = ["a1", "a2", "a3"]
    result = files.compare_columns(seeds, gold="gold", a="b", b=runs, metric=metric, n_resamples=20)
    assert result.runs_b == pytest.approx([score(seeds.gold, seeds[name]) for name in runs])
    assert result.score_a == pytest.approx(score(seeds.gold, seeds.b))


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--a", "A1"], "a column twice"), (["--test", "bootstrap"], "leave the test as auto")],
)
def test_runs_that_cannot_be_tested_are_refused(seeds, options, message):
    result = run(seeds, *options, columns=RUNS)
    assert (result.exit_code, message in result.stderr) == (2, True)
