import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from lecture_lib.text import BagOfWords, tokenize

WORDS = ["good", "Good", "bad", "film", "not", "très", "кошка", "!", "猫", "😀"]
ORACLES = {
    "count": (CountVectorizer, {}),
    "binary": (CountVectorizer, {"binary": True}),
    "tfidf": (TfidfVectorizer, {"sublinear_tf": True}),
}


def random_texts(rng, words):
    return [" ".join(rng.choice(words, size=rng.integers(0, 9))) for _ in range(40)]


@pytest.mark.parametrize("ngrams", [1, 2, 3])
@pytest.mark.parametrize("weighting", ORACLES)
def test_terms_and_values_agree_with_scikit_learn(rng, weighting, ngrams):
    train, new = random_texts(rng, WORDS), random_texts(rng, [*WORDS, "unseen"])
    make, options = ORACLES[weighting]
    oracle = make(token_pattern=r"\S+", ngram_range=(1, ngrams), **options)
    bag = BagOfWords(ngrams=ngrams, weighting=weighting)
    assert_allclose(bag.fit_transform(train).toarray(), oracle.fit_transform(train).toarray())
    assert_allclose(bag.transform(new).toarray(), oracle.transform(new).toarray())
    assert bag.terms_ == oracle.get_feature_names_out().tolist()
    assert bag.vocabulary_ == oracle.vocabulary_


@pytest.mark.parametrize("weighting", ORACLES)
def test_min_count_counts_occurrences_and_not_texts(weighting):
    texts = ["echo echo once", "twice", "twice"]
    bag = BagOfWords(min_count=2, weighting=weighting)
    assert_allclose(bag.fit_transform(texts).toarray(), bag.transform(texts).toarray())
    assert bag.terms_ == ["echo", "twice"]


@pytest.mark.parametrize("weighting", ORACLES)
@pytest.mark.parametrize("texts", [[""], ["unseen words", " "]])
def test_a_text_with_no_known_term_is_a_sparse_row_of_zeros(weighting, texts):
    bag = BagOfWords(weighting=weighting).fit(["good film"])
    X = bag.transform(texts)
    assert sparse.issparse(X)
    assert (X.shape, X.nnz) == ((len(texts), 2), 0)
    assert list(bag.vocabulary_) == ["film", "good"]


@pytest.mark.parametrize("container", [tuple, iter, np.array, lambda x: pd.Series(x, index=[9, 4])])
def test_any_container_of_strings_works(container):
    X = BagOfWords().fit_transform(container(["b b", "a"]))
    assert X.toarray().tolist() == [[0, 2], [1, 0]]


def test_a_new_fit_replaces_the_vocabulary_and_a_failed_one_keeps_it():
    bag = BagOfWords().fit(["old"]).fit(["new"])
    with pytest.raises(ValueError, match="No term occurs"):
        bag.fit(["", " "])
    assert bag.terms_ == ["new"]


@pytest.mark.parametrize(
    ("texts", "error", "message"),
    [
        ("one text", TypeError, "Put it in a list"),
        ([], ValueError, "texts is empty"),
        (["a", np.nan], TypeError, "item 1 is nan"),
        (["a", ["a", "b"]], TypeError, "must hold strings"),
        (pd.DataFrame({"text": ["a"]}), TypeError, "one column"),
        (None, TypeError, "list of strings"),
    ],
)
@pytest.mark.parametrize("method", ["fit", "transform"])
def test_bad_texts_are_named(method, texts, error, message):
    with pytest.raises(error, match=message):
        getattr(BagOfWords().fit(["a"]), method)(texts)


@pytest.mark.parametrize("item", [["a", "b"], {"a": 1}])
def test_a_bag_that_was_trained_on_strings_takes_nothing_else(item):
    with pytest.raises(TypeError, match="must hold strings"):
        BagOfWords().fit(["a"]).transform([item])


def test_transform_before_fit_says_so():
    with pytest.raises(ValueError, match="Call fit"):
        BagOfWords().transform(["a"])


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("ngrams", 0, ValueError),
        ("ngrams", (1, 2), TypeError),
        ("min_count", 0.5, TypeError),
        ("weighting", "tf-idf", ValueError),
    ],
)
def test_a_bad_option_is_named(name, value, error):
    with pytest.raises(error, match=name):
        BagOfWords().set_params(**{name: value}).fit(["a"])


@given(strategies.text("aB3 ", max_size=12) | strategies.text("aB3 \t'.é猫_", max_size=12))
def test_the_short_cut_for_cleaned_text_gives_the_same_tokens(text):
    assert BagOfWords().terms(text) == tokenize(f"{text} !")[:-1]  # the mark brings in the rules


def test_a_saved_bag_comes_back_the_same(rng, tmp_path):
    texts = random_texts(rng, WORDS)
    bag = BagOfWords(ngrams=2, min_count=2, weighting="tfidf").fit(texts)
    bag.save(tmp_path / "bag.npz")
    loaded = BagOfWords.load(tmp_path / "bag.npz")
    assert (repr(loaded), loaded.terms_) == (repr(bag), bag.terms_)
    assert (loaded.transform(texts) != bag.transform(texts)).nnz == 0
