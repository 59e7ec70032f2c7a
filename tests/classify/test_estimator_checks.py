"""scikit-learn's own checks of an estimator."""

import numpy as np
from sklearn.utils.estimator_checks import parametrize_with_checks

from lecture_lib.classify import (
    MLP,
    LogisticRegression,
    MajorityBaseline,
    NaiveBayes,
    OneVsAll,
    TextClassifier,
)
from lecture_lib.text import BagOfWords


@parametrize_with_checks(
    [
        MajorityBaseline(),
        NaiveBayes(),
        LogisticRegression(),
        LogisticRegression(optimizer="sgd"),
        LogisticRegression(optimizer="adagrad"),
        LogisticRegression(class_weight="balanced"),
        OneVsAll(),
        MLP(hidden=16, epochs=20, learning_rate=0.03),
    ]
)
def test_a_classifier_of_matrices_passes_with_no_exception(estimator, check):
    check(estimator)


@parametrize_with_checks([BagOfWords(), TextClassifier(BagOfWords(), NaiveBayes())])
def test_an_estimator_of_texts_passes_the_few_checks_that_are_run_for_it(estimator, check):
    check(estimator)


class BagOfNumbers(BagOfWords):
    """The checks pass only matrices, and skip whatever takes texts. This spells each row out."""

    _TAKES_TEXTS = False

    def _count(self, texts, known=None):
        rows = np.asarray(texts.toarray() if hasattr(texts, "toarray") else texts, dtype=float)
        words = [[f"c{j}is{x:.0f}".replace("-", "m") for j, x in enumerate(2 * r)] for r in rows]
        return super()._count(list(map(" ".join, words)), known)


class ReaderOfNumbers(TextClassifier):
    _TAKES_TEXTS = False


NO_WIDTH = "It wants a fixed number of columns, and a text may have any number of words."
NO_NUMBERS = "It wants bad numbers refused, and a text holds none."
NO_ROWS = "It wants a flat or empty matrix refused in set words, and texts are a flat list."
IN_PLACE = "The parts are fitted in place. Pipeline has the same exception."


def exceptions(estimator):
    shared = {
        "check_n_features_in": NO_WIDTH,
        "check_n_features_in_after_fitting": NO_WIDTH,
        "check_complex_data": NO_NUMBERS,
        "check_estimators_nan_inf": NO_NUMBERS,
        "check_estimators_empty_data_messages": NO_ROWS,
        "check_fit1d": NO_ROWS,
        "check_fit2d_predict1d": NO_ROWS,
    }
    if isinstance(estimator, BagOfWords):
        return shared | {"check_transformer_general": NO_WIDTH}
    return shared | {
        "check_classifiers_train": NO_WIDTH,
        "check_estimators_overwrite_params": IN_PLACE,
    }


@parametrize_with_checks(
    [BagOfNumbers(), ReaderOfNumbers(BagOfNumbers(), LogisticRegression())],
    expected_failed_checks=exceptions,
)
def test_an_estimator_of_texts_passes_wherever_a_check_applies(estimator, check):
    check(estimator)
