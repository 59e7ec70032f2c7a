import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle

from lecture_lib import metrics

TRUTH = ["pos", "neg", "neu", "pos", "neu", "neg"]
GUESS = ["pos", "neg", "pos", "pos", "pos", "pos"]
SCORES = {
    metrics.precision: oracle.precision_score,
    metrics.recall: oracle.recall_score,
    metrics.f1: oracle.f1_score,
}
EVERY_METRIC = [metrics.accuracy, metrics.confusion_matrix, metrics.class_report, *SCORES]


def pairs(labels):
    label = st.sampled_from(labels)
    return st.lists(st.tuples(label, label), min_size=1, max_size=25).map(np.transpose)


def test_the_lectures_name_finder():
    y_true, y_pred = [1, 1, 0, 1, 1, 0, 0], [1, 1, 0, 0, 0, 0, 1]
    assert [round(score(y_true, y_pred), 2) for score in SCORES] == [0.67, 0.5, 0.57]


@given(pairs("abcd"), st.sampled_from(["macro", "micro", "weighted"]))
def test_averages_agree_with_scikit_learn(labels, average):
    for ours, theirs in SCORES.items():
        expected = theirs(*labels, average=average, zero_division=0)
        assert ours(*labels, average=average) == pytest.approx(expected)
    assert metrics.accuracy(*labels) == pytest.approx(oracle.accuracy_score(*labels))


@given(pairs([0, 1]), st.sampled_from([0, 1]))
def test_two_class_scores_agree_with_scikit_learn(labels, positive):
    for ours, theirs in SCORES.items():
        expected = theirs(*labels, pos_label=positive, zero_division=0)
        assert ours(*labels, positive=positive) == pytest.approx(expected)


def test_a_class_that_is_never_predicted_scores_zero():
    report = metrics.class_report(TRUTH, GUESS).loc[["pos", "neu", "neg"]]
    np.testing.assert_allclose(report.precision, [2 / 5, 0, 1])
    np.testing.assert_allclose(report.recall, [1, 0, 1 / 2])
    assert metrics.f1(TRUTH, GUESS, average="macro") == pytest.approx((4 / 7 + 0 + 2 / 3) / 3)
    assert metrics.f1(TRUTH, GUESS, average="micro") == 0.5


def test_the_confusion_matrix_follows_the_labels_given():
    matrix = metrics.confusion_matrix(TRUTH, GUESS, labels=["pos", "neu", "neg"])
    assert matrix.to_numpy().tolist() == [[2, 0, 0], [2, 0, 0], [1, 0, 1]]
    assert (matrix.index.name, matrix.columns.name) == ("true", "predicted")
    with pytest.raises(ValueError, match="leaves out"):
        metrics.confusion_matrix(TRUTH, GUESS, labels=["pos", "neg"])


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, pd.Series, pd.Categorical])
def test_any_container_works(kind):
    assert metrics.accuracy(kind(TRUTH), GUESS) == 0.5


def test_series_are_matched_by_position_and_numbers_by_value():
    assert metrics.f1(pd.Series([1.0, 0.0], index=[9, 3]), pd.Series([True, False])) == 1


@pytest.mark.parametrize("metric", EVERY_METRIC)
@pytest.mark.parametrize(
    ("y_true", "y_pred", "complaint"),
    [
        ([1, 0], [1], "lengths differ"),
        ([], [], "empty"),
        ([1, np.nan], [1, 0], "missing label"),
        (["a", None], ["a", "b"], "missing label"),
        ([1, 0], [0.9, 0.2], "looks like a score"),
        ([1, 0], ["1", "0"], "Strings and numbers"),
        ("ab", "ab", "must be a list"),
    ],
)
def test_bad_labels_are_refused_with_the_cause(metric, y_true, y_pred, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        metric(y_true, y_pred)


def test_the_positive_class_is_never_guessed():
    with pytest.raises(ValueError, match="positive='spam'"):
        metrics.f1(["ham", "spam"], ["ham", "spam"])
    with pytest.raises(ValueError, match='average="macro"'):
        metrics.f1(TRUTH, GUESS)


def test_log_loss_agrees_with_scikit_learn(rng):
    y_true, proba = rng.integers(4, size=60), rng.dirichlet(np.ones(4), size=60)
    assert metrics.log_loss(y_true, proba) == pytest.approx(oracle.log_loss(y_true, proba))


def test_log_loss_columns_follow_the_labels_given():
    proba = [[0.9, 0.1], [0.2, 0.8], [0.6, 0.4]]
    loss = metrics.log_loss(["spam", "ham", "spam"], proba, labels=["spam", "ham"])
    assert loss == pytest.approx(-np.log(0.9 * 0.8 * 0.6) / 3)


def test_log_loss_clips_nothing():
    assert metrics.log_loss([1, 0, 1], np.float32([1, 0, 0.5])) == pytest.approx(np.log(2) / 3)
    assert metrics.log_loss([1, 0], [0.0, 0.0]) == np.inf


@pytest.mark.parametrize("labels", [["PER"], ["PER", "LOC"], ["LOC", "absent", "ORG", "PER"]])
@pytest.mark.parametrize("average", ["micro", "macro", "weighted"])
@pytest.mark.parametrize("score", SCORES)
def test_an_average_over_some_labels_agrees_with_scikit_learn(rng, score, average, labels):
    truth = rng.choice(["O", "O", "O", "PER", "LOC"], size=60)
    guess = np.where(rng.random(60) < 0.6, truth, rng.choice(["O", "PER", "ORG"], size=60))
    expected = SCORES[score](truth, guess, average=average, labels=labels, zero_division=0)
    assert score(truth, guess, average=average, labels=labels) == pytest.approx(expected)
    assert score(truth, guess, average=average, labels=set(labels)) == pytest.approx(expected)


def test_labels_that_are_all_absent_score_zero_with_a_warning():
    with pytest.warns(UserWarning, match=r"None of labels=\['PER'\].*has \['B-PER', 'O'\]"):
        assert metrics.f1(["O", "B-PER"], ["O", "B-PER"], average="micro", labels=["PER"]) == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": ["pos"]}, 'choose average="micro"'),
        ({"labels": "pos", "average": "micro"}, "labels must be a list"),
        ({"labels": [], "average": "micro"}, "labels is empty"),
        ({"labels": ["pos", "pos"], "average": "macro"}, "a class twice"),
        ({"labels": [1], "average": "macro"}, "Strings and numbers are mixed"),
    ],
)
def test_bad_labels_to_average_over_are_named(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        metrics.f1(TRUTH, GUESS, **options)
