import pickle

import pytest
from numpy.testing import assert_array_equal
from sklearn import linear_model, svm, tree
from sklearn.exceptions import NotFittedError
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler

from lecture_lib.classify import LogisticRegression, NaiveBayes, SentenceCNN, TextClassifier
from lecture_lib.text import BagOfWords

TEXTS, LABELS = ["so good", "so bad"], ["+", "-"]


def test_validation_texts_are_read_with_the_training_vocabulary():
    held_out = ["good news", "bad news"]
    reader = TextClassifier(BagOfWords(), LogisticRegression())
    reader.fit(TEXTS, LABELS, validation=(held_out, LABELS))
    bag = BagOfWords().fit(TEXTS)
    by_hand = LogisticRegression().fit(
        bag.transform(TEXTS), LABELS, validation=(bag.transform(held_out), LABELS)
    )
    assert "news" not in reader.bag.vocabulary_
    assert reader.model.history_.equals(by_hand.history_)


def test_validation_without_labels_is_refused():
    with pytest.raises(TypeError, match=r"a pair \(texts, y\)"):
        TextClassifier(BagOfWords(), LogisticRegression()).fit(TEXTS, LABELS, validation=["good"])


def test_the_parts_are_fitted_in_place():
    bag, model = BagOfWords(), NaiveBayes()
    reader = TextClassifier(bag, model).fit(TEXTS, LABELS)
    assert reader.bag is bag
    assert reader.model is model
    assert model.predict(bag.transform(TEXTS)).tolist() == LABELS


@pytest.mark.parametrize("fitted_by_hand", [False, True])
@pytest.mark.parametrize("shared", ["bag", "model", "both"])
def test_a_shared_part_that_is_fitted_again_changes_no_answer(shared, fitted_by_hand, tmp_path):
    bag, model = BagOfWords(), NaiveBayes()
    if fitted_by_hand:
        reader = TextClassifier(bag, model.fit(bag.fit_transform(TEXTS), LABELS))
    else:
        reader = TextClassifier(bag, model).fit(TEXTS, LABELS)
    before = reader.predict_proba(TEXTS)
    other = TextClassifier(
        BagOfWords() if shared == "model" else bag, NaiveBayes() if shared == "bag" else model
    )
    other.fit(["a good", "a bad bad"], ["x", "y"])  # as many terms, in other columns
    reader.save(tmp_path / "reader.npz")
    loaded = TextClassifier.load(tmp_path / "reader.npz")
    for same in (reader, loaded, pickle.loads(pickle.dumps(reader))):
        assert_array_equal(same.predict_proba(TEXTS), before)
        assert same.predict(TEXTS).tolist() == LABELS


def test_a_fit_that_is_stopped_leaves_the_parts_as_they_were():
    def stop(step):
        raise KeyboardInterrupt

    reader = TextClassifier(BagOfWords(), LogisticRegression()).fit(TEXTS, LABELS)
    with pytest.raises(KeyboardInterrupt):
        reader.fit(["new", "words"], ["a", "b"], on_step=stop)
    assert reader.bag.terms_ == ["bad", "good", "so"]
    assert reader.model.classes_.tolist() == reader.predict(TEXTS).tolist() == LABELS


def test_a_part_that_is_swapped_for_an_untrained_one_needs_a_new_fit():
    reader = TextClassifier(BagOfWords(), NaiveBayes()).fit(TEXTS, LABELS)
    with pytest.raises(NotFittedError, match="Call fit"):
        reader.set_params(model=LogisticRegression()).predict(TEXTS)


@pytest.mark.parametrize("weighting", ["count", "tfidf"])
@pytest.mark.parametrize(
    ("model", "has_probabilities"),
    [
        (MultinomialNB(), True),
        (tree.DecisionTreeClassifier(), True),
        (make_pipeline(MaxAbsScaler(), linear_model.LogisticRegression()), True),
        (linear_model.SGDClassifier(random_state=0), False),
        (svm.LinearSVC(), False),
        (svm.SVC(), False),
    ],
)
def test_the_model_may_be_scikit_learns(model, has_probabilities, weighting, tmp_path):
    reader = TextClassifier(BagOfWords(weighting=weighting), model).fit(TEXTS, LABELS)
    assert reader.predict(["Good!", "Bad!"]).tolist() == LABELS
    assert hasattr(reader, "predict_proba") == has_probabilities
    with pytest.raises(TypeError, match=r"not sklearn.*Use pickle"):
        reader.save(tmp_path / "reader.npz")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "parts",
    [
        (NaiveBayes(), BagOfWords()),
        (BagOfWords, NaiveBayes()),
        (BagOfWords(), NaiveBayes),
        (BagOfWords(), SentenceCNN()),
        (BagOfWords(), [NaiveBayes()]),
    ],
)
def test_parts_of_the_wrong_kind_are_named(parts):
    with pytest.raises(TypeError, match="Pass a BagOfWords"):
        TextClassifier(*parts).fit(TEXTS, LABELS)
