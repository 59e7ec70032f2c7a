"""The floors are the reference scores of scikit-learn, less a point or two."""

import pytest

from lecture_lib import datasets
from lecture_lib.classify import LogisticRegression, NaiveBayes, TextClassifier
from lecture_lib.metrics import accuracy
from lecture_lib.text import BagOfWords


def held_out_accuracy(data, bag, model):
    reader = TextClassifier(bag, model).fit(data.train.text, data.train.label)
    return accuracy(data.test.label, reader.predict(data.test.text)), reader.model


def test_untuned_logistic_regression_learns_the_newsgroups_in_few_steps():
    bag = BagOfWords(min_count=2, weighting="tfidf")
    score, model = held_out_accuracy(datasets.newsgroups(), bag, LogisticRegression())
    assert score >= 0.83
    assert len(model.history_) < 60


@pytest.mark.parametrize(("classes", "floor"), [(3, 0.66), (2, 0.78)])
def test_logistic_regression_learns_sentiment_with_the_features_best_on_validation(classes, floor):
    data, bag = datasets.sentiment(classes), BagOfWords(ngrams=2, weighting="tfidf")
    assert held_out_accuracy(data, bag, LogisticRegression())[0] >= floor


def test_untuned_naive_bayes_learns_reuters():
    assert held_out_accuracy(datasets.reuters(), BagOfWords(), NaiveBayes())[0] >= 0.84


def test_untuned_logistic_regression_learns_digits():
    data = datasets.digits()
    model = LogisticRegression().fit(data.train.pixels, data.train.label)
    assert accuracy(data.test.label, model.predict(data.test.pixels)) >= 0.89
