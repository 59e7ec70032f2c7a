import math
from collections import Counter

import numpy as np
import pytest

from lecture_lib.embeddings import negative_sampling, skip_gram
from lecture_lib.embeddings._corpus import Corpus
from lecture_lib.embeddings.predicting import _Batches, training_pairs
from lecture_lib.optim import check_gradient

SMALL = {"size": 8, "epochs": 2, "subsample": None}


@pytest.fixture
def topics(rng):
    """Each sentence draws on one of three sets of six words: a0 to a5, b0 to b5, c0 to c5."""
    return [[f"{topic}{i}" for i in rng.integers(6, size=5)] for topic in "abc" * 60]


def test_the_loss_by_hand():
    # σ(log 3) = 3/4 for the real pair; σ(−log 3) = 1/4 and σ(0) = 1/2 for the noise.
    loss, *_ = negative_sampling([[math.log(3), 0]], [[1, 5]], [[1, 0], [0, 7]])
    assert loss == pytest.approx(-math.log(3 / 4 * 1 / 4 * 1 / 2))


@pytest.mark.parametrize("groups", [(), (2,)])
def test_the_gradients_agree_with_finite_differences(groups, rng):
    def run(vectors):
        return negative_sampling(*np.split(vectors, [3, 6], axis=-2))

    assert check_gradient(
        lambda vectors: run(vectors)[0],
        lambda vectors: np.concatenate(run(vectors)[1:], axis=-2),
        rng.normal(size=(*groups, 8, 4)),
    )


def test_huge_scores_stay_finite_and_float32():
    w = np.array([[100, 0]], np.float32)
    loss, *gradients = negative_sampling(w, -w, w)
    assert loss == 20_000
    assert [gradient.dtype for gradient in gradients] == [np.float32] * 3


def test_a_context_is_used_less_the_further_off_it_stands(rng):
    corpus = Corpus.of([list("abcde")] * 2000, 1)
    pairs = training_pairs(corpus, 3, np.ones(5), rng)
    for side in (0, 1):
        partners = Counter(pairs[pairs[:, side] == 0, 1 - side].tolist())
        assert [partners[i] / 2000 for i in range(5)] == pytest.approx(
            [0, 1, 2 / 3, 1 / 3, 0], abs=0.04
        )


def test_common_words_are_thinned_and_noise_follows_the_damped_counts(rng):
    # a is 16 times as common as b, so it is kept a quarter as often and is noise 8 times as often.
    corpus = Corpus.of([["a"] * 16 + ["b"]] * 3000, 1)
    ids = np.vstack(_Batches(corpus, 1, 5, 1 / 17, rng)())
    assert np.mean(ids[:, -5:] == 2) == pytest.approx(8 / 9, abs=0.02)
    assert np.sum(ids[:, :16] == 1) == pytest.approx(3000, rel=0.03)
    assert len(ids) * 16 == pytest.approx(3000 * 2 * 4, rel=0.03)


def test_words_end_up_nearest_to_their_own_topic(topics):
    vectors = skip_gram(topics, **SMALL)
    for word in vectors:
        assert {other[0] for other in vectors.neighbours(word, k=5).index} == {word[0]}


def test_on_step_sees_every_step_and_a_loss_that_starts_at_chance_and_falls(topics):
    steps = []
    skip_gram(topics, size=8, epochs=3, negatives=5, subsample=0.03, on_step=steps.append)
    assert [step.number for step in steps] == list(range(1, steps[0].total + 1))
    assert steps[0].loss == pytest.approx(6 * math.log(2), abs=0.05)
    assert np.mean([step.loss for step in steps[-20:]]) < 0.6 * steps[0].loss


def test_the_seed_decides_the_vectors(topics):
    first, again, other = (skip_gram(topics, seed=seed, **SMALL).vectors for seed in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_stop_reaches_the_caller(topics):
    def stop(step):
        if step.epoch == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        skip_gram(topics, on_step=stop, **SMALL)


@pytest.mark.parametrize(
    "setting",
    [{"size": 0}, {"window": 0}, {"negatives": 0}, {"subsample": 0}, {"learning_rate": 0}],
)
def test_a_bad_setting_is_named(setting, topics):
    with pytest.raises(ValueError, match=next(iter(setting))):
        skip_gram(topics, **setting)


def test_a_text_that_subsampling_empties_gets_the_cure():
    with pytest.raises(ValueError, match="subsample=None"):
        skip_gram([["owls", "hunt"]] * 10)


def test_a_lone_vector_is_not_taken_for_a_batch():
    with pytest.raises(ValueError, match="pairs, size"):
        negative_sampling([1, 2], [1, 2], [[1, 2]])
