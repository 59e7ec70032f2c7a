"""Bag of words and logistic regression on the newsgroups, beside scikit-learn."""

from typing import Any

import numpy as np

from benchmarks.races import Race, Races, agree, release
from lecture_lib import classify, datasets, text


def bag_of_words() -> Races:
    from sklearn.feature_extraction.text import CountVectorizer

    posts = datasets.newsgroups().train.text.tolist()

    def check(ours: Any, theirs: Any) -> None:
        agree(ours.shape, theirs.shape)
        agree(abs(ours - theirs).max(), 0)

    yield Race(
        "Bag of words, newsgroups",
        release("scikit-learn"),
        lambda: text.BagOfWords().fit_transform(posts),
        lambda: CountVectorizer(token_pattern=r"\w+").fit_transform(posts),
        check,
    )


def logistic() -> Races:
    from sklearn.linear_model import LogisticRegression

    news, bag = datasets.newsgroups(), text.BagOfWords(min_count=2, weighting="tfidf")
    X, y = bag.fit_transform(news.train.text), news.train.label.to_numpy()
    held_out, truth = bag.transform(news.validation.text), news.validation.label.to_numpy()
    strength = 10  # scikit-learn's C; on tf-idf rows it equals our default penalty

    def check(*models: Any) -> None:
        ours, theirs = (np.mean(model.predict(held_out) == truth) for model in models)
        agree(ours, theirs, within=0.005)

    yield Race(
        "Logistic regression, newsgroups, to accuracy within half a point",
        f"{release('scikit-learn')}, L-BFGS",
        lambda: classify.LogisticRegression(l2=1 / (strength * len(y))).fit(X, y),
        lambda: LogisticRegression(C=strength, max_iter=1000).fit(X, y),
        check,
    )
