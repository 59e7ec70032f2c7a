import json
import warnings
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecture_lib import lm

OWLS = [s.split() for s in ["owls hunt mice", "owls hunt", "cats hunt mice", "cats nap"]]
REFERENCE = Path(__file__).with_name("kenlm_reference")
KENLM = json.loads((REFERENCE / "expected.json").read_text())
NONSENSE = [line.split() for line in (REFERENCE / "train.txt").read_text().splitlines()]

corpora = st.lists(st.lists(st.sampled_from("abc"), max_size=7), min_size=1, max_size=8)
contexts = st.lists(st.sampled_from("abcz"), max_size=6)


def owls(order, smoothing):
    return lm.NGramModel(order, smoothing=smoothing).fit(OWLS)


@pytest.mark.parametrize("order", KENLM["orders"])
def test_modified_kneser_ney_equals_kenlm(order):
    model = lm.NGramModel(int(order), smoothing=lm.KneserNey()).fit(NONSENSE)
    test, expected = [s.split() for s in KENLM["test"]], KENLM["orders"][order]
    log10 = model.token_log_probs(test) / np.log(10)
    assert log10 == pytest.approx(np.concatenate(expected["log10_per_token"]), abs=1e-4)
    assert lm.perplexity(model, test) == pytest.approx(expected["perplexity"], abs=1e-4)
    times = Counter(model.ngram_counts(int(order)))
    discounts = lm.modified_discounts(*(times[count] for count in (1, 2, 3, 4)))
    assert discounts == pytest.approx(expected["discounts_by_order"][-1], abs=1e-4)


def test_kneser_ney_matches_hand_arithmetic():
    expected = dict.fromkeys(["owls", "cats", "nap"], 25 / 504)
    expected |= {"hunt": 53 / 504, "mice": 235 / 504, "</s>": 41 / 168, "<unk>": 1 / 28}
    found = owls(2, lm.KneserNey(0.75)).next_distribution(["hunt"])
    assert found.to_dict() == pytest.approx(expected)


def test_an_unknown_word_leaves_kneser_ney_finite():
    model, test = owls(2, lm.KneserNey(0.75)), [["owls", "hunt", "voles"]]
    expected = [235 / 672, 473 / 672, 1 / 28, 9 / 28]
    assert np.exp(model.token_log_probs(test)) == pytest.approx(expected)
    assert lm.perplexity(model, test) == pytest.approx(4.337313101512287)


def test_add_one_counts_the_end_and_unknown_symbols_but_not_the_start():
    assert owls(2, lm.AddK(1)).prob("mice", ["hunt"]) == pytest.approx(3 / 10)


def test_absolute_discounting_backs_off_to_plain_counts():
    unigram = (2 - 0.5) / 14 + 0.5 * 6 / 14 / 7
    expected = (2 - 0.5) / 3 + 0.5 * 2 / 3 * unigram
    assert owls(2, lm.AbsoluteDiscounting(0.5)).prob("mice", ["hunt"]) == pytest.approx(expected)


def test_interpolation_is_the_weighted_average_of_the_orders():
    model = owls(3, lm.Interpolated([0.2, 0.3, 0.5]))
    unigram = (2 + 1) / (14 + 7)
    assert model.prob("mice", ["owls", "hunt"]) == pytest.approx(0.2 * unigram + 0.2 + 0.25)
    assert model.prob("owls") == pytest.approx(0.2 * unigram + 0.8 / 2)
    assert model.prob("mice", ["nap", "hunt"]) == pytest.approx((0.2 * unigram + 0.2) / 0.5)


def test_no_nearby_weights_beat_the_fitted_ones_on_validation_text(rng):
    train, validation = NONSENSE[:120], NONSENSE[120:]
    model = lm.NGramModel(3, smoothing=lm.Interpolated()).fit(train, validation=validation)
    best = lm.perplexity(model, validation)
    for _ in range(30):
        weights = model.smoothing_.weights * rng.uniform(0.9, 1.1, 3)
        other = model.with_smoothing(lm.Interpolated(weights / weights.sum()))
        assert lm.perplexity(other, validation) > best - 1e-6


@given(corpora, st.integers(1, 6), contexts)
def test_every_distribution_sums_to_one_and_agrees_with_batch_scoring(corpus, order, context):
    counted = lm.NGramModel(order).fit(corpus)
    smoothers = [lm.AddK(0.1), lm.AbsoluteDiscounting(1), lm.KneserNey(0.75), lm.KneserNey()]
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        models = [counted.with_smoothing(smoothing) for smoothing in smoothers]
    models.append(counted.with_smoothing(lm.Interpolated(), validation=corpus))
    for model in [counted, *models, lm.Mixture(models)]:
        steps = [model.next_distribution(context[:i]) for i in range(len(context) + 1)]
        assert [step.sum() for step in steps] == pytest.approx([1] * len(steps))
        assert model is counted or all(step.min() > 0 for step in steps)
        one_by_one = [model.prob(word, context[:i]) for i, word in enumerate([*context, "</s>"])]
        batch = model.token_log_probs([context, context])
        assert np.exp(batch) == pytest.approx(one_by_one * 2)


@given(corpora, st.integers(1, 5), contexts)
def test_add_k_equals_its_formula_over_padded_counts(corpus, order, context):
    model = lm.NGramModel(order, smoothing=lm.AddK(0.5), vocabulary=["a", "b", "c"]).fit(corpus)
    padded = [["<s>"] * (order - 1) + sentence + ["</s>"] for sentence in corpus]
    history = (["<s>"] * order + context)[len(context) + 1 :]
    after = Counter(
        s[i] for s in padded for i in range(order - 1, len(s)) if s[i - order + 1 : i] == history
    )
    for word in ["a", "</s>", "<unk>"]:
        expected = (after[word] + 0.5) / (after.total() + 0.5 * 5)
        assert model.prob(word, context) == pytest.approx(expected)


def test_a_tiny_corpus_announces_its_fallback_discounts():
    with pytest.warns(UserWarning, match="0.5, 1 and 1.5"):
        model = owls(2, lm.KneserNey())
    # mice follows 1 of 9 bigram types; the unigram level gives up 4 × 0.5 + 1 + 1.5.
    unigram = (1 - 0.5) / 9 + 4.5 / 9 / 7
    assert model.prob("mice", ["hunt"]) == pytest.approx((2 - 1) / 3 + 1.5 / 3 * unigram)


@pytest.mark.parametrize("counts_of_counts", [(4, 5, 0, 0), (4, 1, 2, 1)])
def test_undefined_or_negative_discounts_are_refused(counts_of_counts):
    with pytest.raises(ValueError, match="cannot be estimated"):
        lm.modified_discounts(*counts_of_counts)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: lm.AddK(0), "above 0"),
        (lambda: lm.KneserNey(1.5), "at most 1"),
        (lambda: lm.AbsoluteDiscounting(float("nan")), "finite"),
        (lambda: lm.Interpolated([0.5, 0.6]), "sum to 1"),
        (lambda: lm.Interpolated([0, 1]), "unigram"),
        (lambda: owls(3, lm.Interpolated([0.5, 0.5])), "needs 3 weights"),
        (lambda: owls(3, lm.Interpolated()), "needs validation"),
        (lambda: lm.NGramModel(2).fit(OWLS, validation=OWLS), "only for"),
        (lambda: owls(2, lm.KneserNey), "brackets"),
        (lambda: owls(0, lm.MLE()), "at least 1"),
    ],
)
def test_bad_settings_are_refused(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


@pytest.mark.parametrize("k", [1e300, 1e308, 10**30])
def test_an_enormous_k_makes_every_word_equally_likely(k):
    assert owls(2, lm.AddK(k)).next_distribution(["hunt"]).tolist() == pytest.approx([1 / 7] * 7)
