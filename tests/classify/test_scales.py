"""Every model learns, whatever unit a column is in and whatever order the columns come in."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import linear_model

from lecture_lib import classify, datasets, metrics, text

RNG = np.random.default_rng(0)
Z, YEARS = RNG.normal(size=(800, 2)), RNG.integers(1990, 2025, size=800)
Y = (Z.sum(axis=1) > 0).astype(int)
TABLES = {
    "beside years": np.c_[Z, YEARS],
    "beside years, sparse": sparse.csr_array(np.c_[Z, YEARS]),
    "beside timestamps": np.c_[Z, 1.7e9 + 1e7 * RNG.random(800)],
    "beside a constant": np.c_[Z, np.full(800, 2019)],
    "plus 100": Z + 100,
    "tiny beside noise": np.c_[Z * 1e-5, RNG.normal(size=(800, 4))],
    "far apart": Z * [1e4, 1e-4],
    "one of them is a year": np.c_[2000 + 10 * Z[:, 0], Z[:, 1]],
}
MODELS = {
    "lbfgs": classify.LogisticRegression,
    "sgd": lambda: classify.LogisticRegression(optimizer="sgd"),
    "adagrad": lambda: classify.LogisticRegression(optimizer="adagrad"),
    "one-vs-all": classify.OneVsAll,
    "mlp": classify.MLP,
}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("model", MODELS)
def test_two_columns_that_decide_the_label_are_found(model, table):
    X = TABLES[table]
    assert np.mean(MODELS[model]().fit(X[:400], Y[:400]).predict(X[400:]) == Y[400:]) > 0.95


@pytest.mark.parametrize("table", ["beside years", "plus 100", "far apart"])
@pytest.mark.parametrize("optimizer", ["lbfgs", "adagrad"])
def test_the_joint_model_finds_them_too(optimizer, table):
    rows = ({"bias": 1, **dict(zip("abc", x, strict=False))} for x in TABLES[table])
    examples = [classify.Conjoined(row, [0, 1]) for row in rows]
    model = classify.JointModel(optimizer=optimizer).fit(examples[:400], Y[:400])
    assert np.mean(model.predict(examples[400:]) == Y[400:]) > 0.95


@pytest.mark.parametrize("model", [classify.LogisticRegression, classify.MLP])
def test_one_code_for_a_missing_value_does_not_erase_its_column(model):
    X = Z[:400].copy()
    X[3, 0] = 9999 * (1 if Y[3] else -1)
    assert np.mean(model().fit(X, Y[:400]).predict(Z[400:]) == Y[400:]) > 0.95


def test_a_feature_may_be_listed_several_times_in_one_example():
    examples = [classify.Conjoined([word] * 9, ["+", "-"]) for word in ("good", "bad")]
    assert classify.JointModel().fit(examples, ["+", "-"]).predict(examples) == ["+", "-"]


def test_a_penalty_that_is_asked_for_falls_on_the_weights_as_they_are():
    X = np.c_[Z[:, 0] * 30, Z[:, 1] / 30, YEARS - 1900]
    theirs = linear_model.LogisticRegression(C=1 / (0.01 * 800), solver="newton-cg", tol=1e-10)
    ours = classify.LogisticRegression(l2=0.01).fit(X, Y)
    assert ours.predict_proba(X) == pytest.approx(theirs.fit(X, Y).predict_proba(X), abs=1e-3)


def test_on_raw_counts_of_long_posts_logistic_regression_matches_naive_bayes():
    news, bag = datasets.newsgroups(), text.BagOfWords(min_count=2)
    X, held_out = bag.fit_transform(news.train.text), bag.transform(news.validation.text)
    ours, bayes = (
        metrics.accuracy(news.validation.label, model.fit(X, news.train.label).predict(held_out))
        for model in (classify.LogisticRegression(), classify.NaiveBayes())
    )
    assert ours >= bayes


@pytest.mark.parametrize("model", [*MODELS.values(), classify.NaiveBayes])
def test_columns_are_matched_by_name_even_after_saving(model, tmp_path):
    table = pd.DataFrame({"good": [3, 0, 2, 0], "bad": [0, 3, 0, 2]})
    trained = model().fit(table, list("+-+-"))
    trained.save(tmp_path / "model.npz")
    loaded = type(trained).load(tmp_path / "model.npz")
    assert loaded.predict(table[["bad", "good"]]).tolist() == list("+-+-")
    with pytest.raises(ValueError, match="trained on"):
        loaded.predict(table.rename(columns={"bad": "ugly"}))


def test_naive_bayes_holds_no_table_of_rows_by_classes(rng):
    X, y = sparse.random_array((20_000, 50), density=0.05, rng=rng), np.arange(20_000) % 1000
    tracemalloc.start()
    classify.NaiveBayes().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000 * 1000


def test_a_length_beside_words_leaves_the_default_penalty_about_as_it_was(rng):
    words, y = (rng.random((300, 400)) < 0.025).astype(float), rng.integers(2, size=300)
    with_length = np.column_stack([words, rng.integers(3, 18, size=300)])
    alone, beside = (classify.LogisticRegression().fit(X, y).l2_ for X in (words, with_length))
    assert alone < beside < 1.2 * alone
