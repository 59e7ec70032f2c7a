import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from lecture_lib._saving import Saveable
from lecture_lib._storage import DamagedFileError, write_record
from lecture_lib.classify import (
    LogisticRegression,
    MajorityBaseline,
    NaiveBayes,
    OneVsAll,
    TextClassifier,
)
from lecture_lib.text import BagOfWords

MAKERS = {
    "lbfgs": LogisticRegression,
    "sgd": lambda: LogisticRegression(optimizer="sgd", epochs=2, l2=np.float64(0.01)),
    "adagrad": lambda: LogisticRegression(optimizer="adagrad", epochs=2),
    "one-vs-all": OneVsAll,
    "naive Bayes": lambda: NaiveBayes(alpha=0.5),
    "majority": MajorityBaseline,
}
X = np.array([[2.0, 0, 0], [0, 2, 0], [0, 0, 2], [1, 0, 0]])
Y = ["b", "a", "c", "b"]
TEXTS = ["très bon", "so bad", "a film", "bon film"]


@pytest.fixture(params=MAKERS)
def model(request):
    return MAKERS[request.param]()


def test_the_prediction_is_the_most_probable_class(model):
    proba = model.fit(pd.DataFrame(X), pd.Series(Y, index=[9, 3, 1, 0])).predict_proba(X)
    assert model.classes_.tolist() == ["a", "b", "c"]
    assert_allclose(proba.sum(axis=1), 1)
    assert_array_equal(model.predict(X), model.classes_[proba.argmax(axis=1)])


@pytest.mark.parametrize(
    ("features", "labels", "message"),
    [
        (X, ["a"] * 4, "only one class"),
        (X, Y[:3], "4 rows but y has 3"),
        (X * np.nan, Y, "NaN"),
        (sparse.csr_array(X) * np.inf, Y, "NaN|infinity"),
        (X, ["a", None, "b", "a"], "missing label"),
        (X, [0.1, 0.7, 0.2, 0.9], "looks like a score"),
        (TEXTS, Y, "BagOfWords"),
        ([], [], "empty"),
        ([[1], [1, 2], [1], [1]], Y, "rows of equal length"),
        (None, Y, "must hold numbers"),
        (X[0], Y[:3], "Expected 2D array"),
    ],
)
def test_bad_training_data_is_named_and_the_old_model_kept(model, features, labels, message):
    before = model.fit(X, Y).predict_proba(X)
    with pytest.raises((TypeError, ValueError), match=message):
        model.fit(features, labels)
    assert_array_equal(model.predict_proba(X), before)


def test_an_untrained_model_says_so(model, tmp_path):
    with pytest.raises(ValueError, match="Call fit"):
        model.predict(X)
    with pytest.raises(ValueError, match="Call fit"):
        model.save(tmp_path / "model.npz")


@pytest.mark.parametrize(("row", "message"), [([1, 2], "2 features"), ([1, np.nan, 0], "NaN")])
def test_bad_features_at_prediction_are_named(model, row, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, Y).predict([row])


def test_scores_that_overflow_are_refused():
    with pytest.raises(ValueError, match="overflow"):
        NaiveBayes().fit(X, Y).predict([[1e308] * 3])


def test_empty_texts_and_unknown_words_get_the_same_valid_answer(model):
    reader = TextClassifier(BagOfWords(weighting="tfidf"), model).fit([*TEXTS, ""], [*Y, "a"])
    empty, unknown = reader.predict_proba(["", "zebra quux"])
    assert_array_equal(empty, unknown)
    assert empty.sum() == pytest.approx(1)


def test_sparse_data_is_never_made_dense(model):
    n, width = 400, 20_000
    thin = sparse.csr_array((np.ones(n), (np.arange(n), np.arange(n) % 3)), shape=(n, width))
    tracemalloc.start()
    model.fit(thin, np.arange(n) % 3).predict_proba(thin)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < n * width * 8 / 4


def test_training_leaves_the_data_unchanged(model):
    thin = sparse.csr_array(X)
    model.fit(thin, Y)
    assert_array_equal(thin.toarray(), X)


@pytest.mark.parametrize("labels", [Y, ["1", "2", "é", "1"], [3, 1, 2, 3], [True, False] * 2])
def test_a_saved_model_comes_back_the_same(model, labels, tmp_path):
    model.fit(X, labels).save(tmp_path / "model.npz")
    loaded = type(model).load(tmp_path / "model.npz")
    assert_array_equal(loaded.predict_proba(X), model.predict_proba(X))
    assert_array_equal(loaded.classes_, model.classes_, strict=True)
    assert vars(loaded).keys() == vars(model).keys()


def test_a_saved_model_keeps_its_options_and_history(tmp_path):
    model = LogisticRegression(optimizer="sgd", epochs=3).fit(X, Y)
    model.save(tmp_path / "model.npz")
    loaded = LogisticRegression.load(tmp_path / "model.npz")
    assert repr(loaded) == "LogisticRegression(epochs=3, optimizer='sgd')"
    pd.testing.assert_frame_equal(loaded.history_, model.history_)


def test_tuples_and_lists_of_arrays_survive_storage(tmp_path):
    class Layered(Saveable):
        def __init__(self, *, sizes=(1,)):
            self.sizes = sizes

    model = Layered(sizes=(4, 2))
    model.layers_ = [np.eye(2), np.ones(3, dtype=np.float32)]
    model.save(tmp_path / "m")
    loaded = Layered.load(tmp_path / "m")
    assert loaded.sizes == (4, 2)
    assert_array_equal(loaded.layers_[1], model.layers_[1], strict=True)


def test_a_text_classifier_is_saved_with_its_vocabulary(model, tmp_path):
    reader = TextClassifier(BagOfWords(ngrams=2, weighting="tfidf"), model).fit(TEXTS, Y)
    reader.save(tmp_path / "reader.npz")
    loaded = TextClassifier.load(tmp_path / "reader.npz")
    assert_array_equal(loaded.predict_proba(TEXTS), reader.predict_proba(TEXTS))
    assert loaded.classes_.tolist() == ["a", "b", "c"]


def test_a_failed_fit_leaves_a_text_classifiers_parts_matched():
    reader = TextClassifier(BagOfWords(), NaiveBayes()).fit(TEXTS, Y)
    with pytest.raises(ValueError, match="only one class"):
        reader.fit(["new", "words"], ["a", "a"])
    assert reader.predict(["so bad"]).tolist() == ["a"]


def test_a_file_of_another_kind_is_named(tmp_path):
    NaiveBayes().fit(X, Y).save(tmp_path / "model.npz")
    with pytest.raises(ValueError, match="holds a saved NaiveBayes"):
        LogisticRegression.load(tmp_path / "model.npz")


@pytest.mark.parametrize("cls", [NaiveBayes, BagOfWords])
def test_a_file_with_parts_missing_is_named(cls, tmp_path):
    write_record(tmp_path / "model.npz", {}, kind=cls.__name__, version=1)
    with pytest.raises(DamagedFileError, match="lacks part"):
        cls.load(tmp_path / "model.npz")


def test_a_file_cannot_name_anything_but_a_classifier(tmp_path):
    write_record(tmp_path / "m.npz", {"model": "explain"}, kind="TextClassifier", version=1)
    with pytest.raises(ValueError, match="does not have"):
        TextClassifier.load(tmp_path / "m.npz")


def test_the_majority_baseline_gives_the_training_shares():
    model = MajorityBaseline().fit(X, Y)
    assert_allclose(model.predict_proba(X), [[0.25, 0.5, 0.25]] * 4)
