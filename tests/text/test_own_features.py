"""A bag of words over one's own tokens or features, alone and inside a classifier."""

import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from lecture_lib.classify import LogisticRegression, NaiveBayes, TextClassifier, explain
from lecture_lib.text import BagOfWords

WORDS = ["good", "Good", "isn't!", "Été", "été", "ﬁne", "อร่อย", "#tag"]
TEXTS = ["Good fun :)", "Good Été :)", "good grief :(", "no fun :("] * 3
LABELS = ["+", "+", "-", "-"] * 3
TOKENS = [text.split() for text in TEXTS]
DICTS = [{"face": tokens[-1], "letters": len(tokens[0]) / 4} for tokens in TOKENS]
each_kind = pytest.mark.parametrize(
    ("tokenizer", "items"), [(str.split, TEXTS), (None, TOKENS), (None, DICTS)]
)


def random_texts(rng, words):
    return [" ".join(rng.choice(words, size=rng.integers(0, 9))) for _ in range(40)]


@pytest.mark.parametrize("ngrams", [1, 2])
@pytest.mark.parametrize("weighting", ["count", "tfidf"])
def test_a_tokenizer_and_token_lists_agree_with_scikit_learn(rng, weighting, ngrams):
    train, new = random_texts(rng, WORDS), random_texts(rng, [*WORDS, "fine", "GOOD"])
    oracle = CountVectorizer() if weighting == "count" else TfidfVectorizer(sublinear_tf=True)
    oracle.set_params(token_pattern=r"\S+", lowercase=False, ngram_range=(1, ngrams)).fit(train)
    for tokenizer, prepare in [(str.split, str), (None, str.split)]:
        bag = BagOfWords(tokenizer=tokenizer, ngrams=ngrams, weighting=weighting)
        assert bag.fit(map(prepare, train)).vocabulary_ == oracle.vocabulary_
        assert_allclose(bag.transform(map(prepare, new)).toarray(), oracle.transform(new).toarray())


def test_dicts_agree_with_scikit_learn(rng):
    def features(text):
        tokens = text.split()
        usual = {"z": rng.normal(), "never": 0, "long": len(tokens) > 4, "words": tokens}
        return usual | ({"first": tokens[0]} if tokens else {})

    train, new = (list(map(features, random_texts(rng, w))) for w in (WORDS, [*WORDS, "unseen"]))
    bag, oracle = BagOfWords(), DictVectorizer()
    assert_allclose(bag.fit_transform(train).toarray(), oracle.fit_transform(train).toarray())
    assert_allclose(bag.transform([*new, {}]).toarray(), oracle.transform([*new, {}]).toarray())
    assert bag.vocabulary_ == oracle.vocabulary_


@pytest.mark.parametrize("weighting", ["count", "binary", "tfidf"])
def test_a_dict_of_counts_is_the_same_as_its_tokens(rng, weighting):
    tokens = [text.split() for text in random_texts(rng, WORDS)]
    found = BagOfWords(weighting=weighting).fit_transform(map(Counter, tokens))
    assert_allclose(
        found.toarray(), BagOfWords(weighting=weighting).fit_transform(tokens).toarray()
    )


def test_min_count_counts_the_dicts_that_have_a_feature_whatever_its_value():
    dicts = [{"small": -0.1, "large": 99}, {"small": 0.1, "large": None}]
    assert BagOfWords(min_count=2).fit(dicts).terms_ == ["small"]


@each_kind
def test_own_features_work_in_scikit_learns_tools(tokenizer, items):
    bag = BagOfWords(tokenizer=tokenizer)
    search = GridSearchCV(TextClassifier(bag, NaiveBayes()), {"bag__min_count": [1, 2]}, cv=3)
    assert search.fit(pd.Series(items), LABELS).predict(items).tolist() == LABELS
    assert cross_val_score(make_pipeline(bag, LinearSVC()), items, LABELS, cv=3).min() == 1


@each_kind
def test_an_explanation_of_own_features_adds_up(tokenizer, items):
    reader = TextClassifier(BagOfWords(tokenizer=tokenizer), LogisticRegression())
    reader.fit(items, LABELS, validation=(items, LABELS))
    why, (plus, minus) = explain(reader.model, reader.bag, items[1]), reader.predict_proba(items)[1]
    assert why.margin == pytest.approx(np.log(plus / minus))
    assert why.bias + why.words.contribution.sum() == pytest.approx(why.margin)
    assert why.words.word.tolist() == (["face=:)", "letters"] if items is DICTS else TOKENS[1])


@pytest.mark.parametrize("items", [TOKENS, DICTS])
def test_a_saved_classifier_takes_what_it_was_trained_on_and_refuses_strings(items, tmp_path):
    reader = TextClassifier(BagOfWords(), NaiveBayes()).fit(items, LABELS)
    reader.save(tmp_path / "reader.npz")
    loaded = TextClassifier.load(tmp_path / "reader.npz")
    assert loaded.bag.vocabulary_ == reader.bag.vocabulary_
    assert_allclose(loaded.predict_proba(items), reader.predict_proba(items))
    with pytest.raises(TypeError, match=r"was trained on (token lists|dicts)"):
        loaded.predict(TEXTS)


def test_a_tokenizer_cannot_be_saved_but_can_be_pickled(tmp_path):
    reader = TextClassifier(BagOfWords(tokenizer=str.split), NaiveBayes()).fit(TEXTS, LABELS)
    for model in (reader, reader.bag):
        with pytest.raises(TypeError, match=r"cannot store the tokenizer.*token lists.*pickle"):
            model.save(tmp_path / "model.npz")
    assert not list(tmp_path.iterdir())
    assert pickle.loads(pickle.dumps(reader)).predict(TEXTS).tolist() == LABELS


def test_a_bag_whose_tokenizer_is_taken_away_does_not_fall_back_on_the_usual_one(tmp_path):
    BagOfWords(tokenizer=str.split).fit(TEXTS).set_params(tokenizer=None).save(tmp_path / "bag.npz")
    with pytest.raises(TypeError, match="was trained on token lists"):
        BagOfWords.load(tmp_path / "bag.npz").transform(TEXTS)


@pytest.mark.parametrize(
    ("options", "items", "message"),
    [
        ({"tokenizer": "split"}, TEXTS, "tokenizer must be a function"),
        ({"tokenizer": str.lower}, TEXTS, "What the tokenizer returns must be a list"),
        ({"tokenizer": str.split}, TOKENS, "tokenizer is for strings"),
        ({"ngrams": 2}, DICTS, "ngrams must be 1"),
        ({"weighting": "tfidf"}, DICTS, "tf-idf is for counts.*0.5"),
        ({}, [["a"], "b"], "begins with token lists, but item 1 is 'b'"),
        ({}, [["a", 1]], "Tokens must be strings"),
        ({}, [{"a": np.nan}], "'a' is nan"),
        ({}, [{1: 1}], "name must be a string"),
        ({}, [{"a": [0.5]}], "'a' lists 0.5"),
        ({}, [{"a": {"b": 1}}], "'a' must be a number or a string"),
        ({}, {"a": 1}, "must be a list of strings, token lists or dicts"),
    ],
)
def test_bad_own_features_are_named(options, items, message):
    with pytest.raises((TypeError, ValueError), match=message):
        BagOfWords(**options).fit(items)
