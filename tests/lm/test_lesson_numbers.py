"""The numbers that the lessons on n-grams state in prose."""

import numpy as np
import pytest

from lecture_lib import datasets, lm


@pytest.fixture(scope="module")
def plays():
    return datasets.shakespeare()


@pytest.fixture(scope="module")
def counted(plays):
    return lm.NGramModel(5, vocabulary=plays.vocabulary).fit(plays.train)


def test_the_king_speaks_one_time_in_3_or_in_576():
    corpus = [s.split() for s in ["the king speaks", "the queen speaks", "the king sleeps"]]
    unigram, bigram = (lm.NGramModel(order).fit(corpus) for order in (1, 2))
    assert np.exp(lm.sentence_log_probs(unigram, corpus[:1])) == pytest.approx([1 / 576])
    assert np.exp(lm.sentence_log_probs(bigram, corpus[:1])) == pytest.approx([1 / 3])
    assert lm.perplexity(bigram, corpus[:1]) == pytest.approx(1.316, abs=5e-4)


def test_add_one_gives_away_three_quarters_after_good(counted):
    model = counted.with_smoothing(lm.AddK(1), order=2)
    seen = model.next_counts(["good"])
    assert (round(seen.sum(), -2), len(seen)) == (2600, 663)
    assert 1 - model.next_distribution(["good"])[seen.index].sum() == pytest.approx(0.75, abs=0.02)


def test_heat_moves_probability_from_troth_to_the_tail(plays):
    probs = lm.NGramModel(3).fit(plays.train).next_distribution(["by", "my"])
    ranked = probs[probs > 0].sort_values(ascending=False)
    tails = [lm.sampling_distribution(ranked, temperature=t)[14:].sum() for t in (1, 2)]
    assert (ranked.index[0], round(ranked.iloc[0], 2), len(ranked[14:])) == ("troth", 0.23, 88)
    assert tails == pytest.approx([0.41, 0.71], abs=0.005)


def test_five_grams_need_a_larger_discount(plays, counted):
    usual, larger = (counted.with_smoothing(lm.KneserNey(d)) for d in (0.75, 0.9))
    assert lm.perplexity(larger, plays.validation) < lm.perplexity(usual, plays.validation)
