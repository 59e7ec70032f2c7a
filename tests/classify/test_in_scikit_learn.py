"""The library's estimators as parts of scikit-learn's pipelines and searches."""

import pickle

import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.svm import LinearSVC
from sklearn.utils import estimator_html_repr

from lecture_lib import metrics
from lecture_lib.classify import (
    MLP,
    LogisticRegression,
    MajorityBaseline,
    NaiveBayes,
    OneVsAll,
    TextClassifier,
)
from lecture_lib.text import BagOfWords

# Only the order of the words tells the classes apart.
TEXTS = pd.Series(["dog bites man", "man bites dog"] * 6, index=range(50, 38, -1))
LABELS = pd.Series(["dull", "news"] * 6, index=TEXTS.index)
MODELS = [MajorityBaseline(), NaiveBayes(), LogisticRegression(), OneVsAll(), MLP(epochs=30)]


def pipeline(bag, model):
    return Pipeline([("bag", bag), ("model", model)])


either_way = pytest.mark.parametrize("joined", [pipeline, TextClassifier])


@either_way
@pytest.mark.parametrize("model", MODELS)
def test_cross_validation_gives_the_losses_found_by_hand(joined, model):
    by_hand = []
    for seen, unseen in StratifiedKFold(3).split(TEXTS, LABELS):
        bag = BagOfWords(ngrams=2)
        trained = clone(model).fit(bag.fit_transform(TEXTS.iloc[seen]), LABELS.iloc[seen])
        P = trained.predict_proba(bag.transform(TEXTS.iloc[unseen]))
        by_hand.append(-metrics.log_loss(LABELS.iloc[unseen] == "news", P))
    reader = joined(BagOfWords(ngrams=2), model)
    assert_allclose(cross_val_score(reader, TEXTS, LABELS, cv=3, scoring="neg_log_loss"), by_hand)


@either_way
@pytest.mark.parametrize("scoring", [None, "roc_auc", "f1_macro"])
@pytest.mark.parametrize("model", [LogisticRegression(), LinearSVC()])
def test_scorers_know_which_class_is_which(joined, model, scoring):
    reader = joined(BagOfWords(ngrams=2), model)
    assert cross_val_score(reader, TEXTS, LABELS, cv=2, scoring=scoring).tolist() == [1, 1]


@either_way
def test_a_search_in_two_processes_sets_the_options_of_both_parts(joined):
    grid = {"bag__ngrams": [1, 2], "model__l2": [10, 0.01]}
    reader = joined(BagOfWords(), LogisticRegression())
    search = GridSearchCV(reader, grid, cv=2, n_jobs=2, scoring="neg_log_loss").fit(TEXTS, LABELS)
    assert search.best_params_ == {"bag__ngrams": 2, "model__l2": 0.01}
    assert search.predict(TEXTS).tolist() == LABELS.tolist()


@either_way
@pytest.mark.parametrize("model", MODELS)
def test_a_pickle_keeps_what_was_learnt_and_a_clone_forgets_it(joined, model):
    reader = joined(BagOfWords(ngrams=2), clone(model)).fit(TEXTS, LABELS)
    again = pickle.loads(pickle.dumps(reader))
    assert_array_equal(again.predict_proba(TEXTS), reader.predict_proba(TEXTS))
    with pytest.raises(NotFittedError):
        clone(reader).predict(TEXTS)


@either_way
@pytest.mark.parametrize("option", ["bag__ngrams", "bag__weighting", "model__l2"])
def test_set_params_cannot_get_round_the_checks(joined, option):
    reader = joined(BagOfWords(), OneVsAll()).set_params(**{option: -1})
    with pytest.raises(ValueError, match=option.partition("__")[2]):
        reader.fit(TEXTS, LABELS)


def test_a_bag_joins_other_columns_of_a_table_under_its_terms_names():
    table = pd.DataFrame({"text": ["b b a", "a"], "stars": [5, 1]})
    columns = ColumnTransformer([("w", BagOfWords(), "text")], remainder="passthrough")
    assert columns.fit_transform(table).tolist() == [[1, 2, 5], [1, 0, 1]]
    assert columns.get_feature_names_out().tolist() == ["w__a", "w__b", "remainder__stars"]


def test_two_bags_join_side_by_side():
    union = FeatureUnion([("n", BagOfWords()), ("has", BagOfWords(weighting="binary"))])
    assert union.fit(["a a"]).transform(["a a a"]).toarray().tolist() == [[3, 1]]
    assert union.get_feature_names_out().tolist() == ["n__a", "has__a"]


def test_column_names_are_forgotten_by_a_fit_that_has_none():
    model = NaiveBayes().fit(pd.DataFrame(np.eye(2), columns=["p", "q"]), [0, 1])
    assert model.feature_names_in_.tolist() == ["p", "q"]
    assert not hasattr(model.fit(np.eye(2), [0, 1]), "feature_names_in_")


def test_a_notebook_shows_one_line_and_a_pipeline_still_has_its_diagram():
    reader = TextClassifier(BagOfWords(ngrams=2), NaiveBayes()).fit(TEXTS, LABELS)
    shown, _ = DisplayFormatter().format(reader)
    assert shown == {"text/plain": "TextClassifier(bag=BagOfWords(ngrams=2), model=NaiveBayes())"}
    assert "NaiveBayes" in estimator_html_repr(pipeline(reader.bag, reader.model))
