import numpy as np
import pytest

from lecture_lib.classify import (
    LogisticRegression,
    MajorityBaseline,
    NaiveBayes,
    OneVsAll,
    explain,
    strongest_terms,
)
from lecture_lib.text import BagOfWords

TEXTS = ["good good film", "not good", "bad film", "not bad", "a film"]


@pytest.fixture
def parts():
    bag = BagOfWords()
    return NaiveBayes().fit(bag.fit_transform(["good film", "bad film"]), ["yes", "no"]), bag


@pytest.mark.parametrize("text", ["not good, not good film zebra", "good good good", "zebra", ""])
@pytest.mark.parametrize("labels", ["+--+-", "+--+0"])
@pytest.mark.parametrize("weighting", ["count", "binary", "tfidf"])
@pytest.mark.parametrize("make", [LogisticRegression, NaiveBayes, OneVsAll])
def test_the_words_and_the_bias_add_up_to_the_winners_lead(make, weighting, labels, text):
    bag = BagOfWords(ngrams=2, weighting=weighting)
    model = make().fit(bag.fit_transform(TEXTS), list(labels))
    *_, second, best = np.sort(model.scores(bag.transform([text]))[0])
    found = explain(model, bag, text)
    assert found.label == model.predict(bag.transform([text]))[0]
    assert found.margin == pytest.approx(best - second)
    assert found.bias + found.words.contribution.sum() == pytest.approx(best - second)


def test_each_word_gets_its_log_likelihood_ratio(parts):
    words = explain(*parts, "Good zebra good bad", label="no").words
    assert words.contribution.tolist() == pytest.approx(np.log([0.5, 1, 0.5, 2]))
    assert words.known.tolist() == [True, False, True, True]


def test_naming_only_the_rival_picks_the_best_other_class(parts):
    assert explain(*parts, "good", against="yes").label == "no"


def test_the_strongest_terms_are_those_that_tell_the_classes_apart(parts):
    found = strongest_terms(*parts, n=1)
    assert found[["label", "term"]].to_numpy().tolist() == [["no", "bad"], ["yes", "good"]]
    assert found.weight.tolist() == pytest.approx(np.log([2, 2]))


def test_what_cannot_be_explained_is_named(parts):
    model, bag = parts
    with pytest.raises(TypeError, match="no weight per word"):
        explain(MajorityBaseline(), bag, "good")
    with pytest.raises(TypeError, match="one string"):
        explain(model, bag, ["good"])
    with pytest.raises(ValueError, match="same fitted BagOfWords"):
        strongest_terms(model, BagOfWords().fit(["other"]))
    with pytest.raises(ValueError, match="must be one of 'no', 'yes'"):
        explain(model, bag, "good", label="maybe")
    with pytest.raises(ValueError, match="two different classes"):
        explain(model, bag, "good", label="no", against="no")
