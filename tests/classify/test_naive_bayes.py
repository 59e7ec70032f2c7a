import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.naive_bayes import MultinomialNB

from lecture_lib.classify import NaiveBayes


@pytest.fixture
def model():
    # P(a) = 3/4; P(x | a) = (7 + 1) / (8 + 2) = 0.8; P(x | b) = (0 + 1) / (3 + 2) = 0.2.
    return NaiveBayes().fit([[3, 1], [2, 0], [2, 0], [0, 3]], ["a", "a", "a", "b"])


@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
@pytest.mark.parametrize("alpha", [0.05, 1])
def test_probabilities_agree_with_scikit_learn(rng, alpha, container):
    X, y = rng.poisson(0.7, (60, 9)), rng.integers(3, size=60)
    found = NaiveBayes(alpha=alpha).fit(container(X), y).predict_proba(container(X))
    assert_allclose(found, MultinomialNB(alpha=alpha).fit(X, y).predict_proba(X))


def test_a_long_document_does_not_underflow():
    model = NaiveBayes().fit([[3, 1], [1, 3]], ["a", "b"])
    assert_allclose(model.predict_proba([[1001, 1000]]), [[2 / 3, 1 / 3]])


def test_an_empty_document_gets_the_prior(model):
    assert_allclose(model.predict_proba(sparse.csr_array((1, 2))), [[0.75, 0.25]])


@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
def test_negative_counts_are_refused(model, container):
    with pytest.raises(ValueError, match="needs counts"):
        model.predict(container([[1, -1]]))
    with pytest.raises(ValueError, match="needs counts"):
        model.fit(container([[1, -1], [1, 1]]), [0, 1])


def test_samples_follow_the_prior_and_the_word_distributions(model):
    drawn = model.sample(1000, terms=["x", "y"], length=10)
    assert (drawn.label == "a").mean() == pytest.approx(0.75, abs=0.04)
    shares = drawn.text.str.count("x").groupby(drawn.label).mean() / 10
    assert shares.tolist() == pytest.approx([0.8, 0.2], abs=0.03)


def test_a_seed_repeats_a_sample_and_a_label_fixes_its_class(model):
    a, b, c = (model.sample(5, terms=["x", "y"], label="b", seed=seed) for seed in (1, 1, 2))
    assert a.equals(b)
    assert not a.equals(c)
    assert set(a.label) == {"b"}


@pytest.mark.parametrize("option", [{"terms": ["x"]}, {"label": "c"}, {"length": 0}])
def test_a_bad_request_for_samples_is_named(model, option):
    with pytest.raises(ValueError, match=next(iter(option))):
        model.sample(1, **{"terms": ["x", "y"], **option})
