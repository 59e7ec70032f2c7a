"""scikit-learn's own checks of an estimator."""

from sklearn.utils.estimator_checks import parametrize_with_checks

from lecture_lib.classify import MLP, LogisticRegression, MajorityBaseline, NaiveBayes, OneVsAll


@parametrize_with_checks(
    [
        MajorityBaseline(),
        NaiveBayes(),
        LogisticRegression(),
        LogisticRegression(optimizer="sgd"),
        LogisticRegression(optimizer="adagrad"),
        OneVsAll(),
        MLP(hidden=16, epochs=20, learning_rate=0.03),
    ]
)
def test_a_classifier_of_matrices_passes_with_no_exception(estimator, check):
    check(estimator)
