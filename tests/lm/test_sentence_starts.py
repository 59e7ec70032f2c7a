"""The start of a sentence is a context shorter than the model's order."""

import pytest

from lecture_lib import lm

OWLS = [s.split() for s in ["owls hunt mice", "owls hunt", "cats hunt mice", "cats nap"]]


def test_a_kneser_ney_trigram_shares_out_all_its_probability_at_the_start():
    first = lm.NGramModel(3, smoothing=lm.KneserNey(0.75)).fit(OWLS).next_distribution([])
    assert set(first.index) == {"owls", "hunt", "mice", "cats", "nap", "</s>", "<unk>"}
    assert first.sum() == pytest.approx(1)
    # Two of four sentences start with owls, which follows 1 of the 9 bigram types.
    continuation = (1 - 0.75) / 9 + 0.75 * 6 / 9 / 7
    assert first["owls"] == pytest.approx((2 - 0.75) / 4 + 0.75 * 2 / 4 * continuation)
