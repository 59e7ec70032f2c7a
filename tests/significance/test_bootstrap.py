import dataclasses
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

from lecture_lib import metrics, significance
from lecture_lib.significance import (
    bootstrap_interval,
    bootstrap_interval_scores,
    paired_bootstrap,
    paired_bootstrap_scores,
    paired_permutation,
    unpaired_bootstrap,
)


def systems(rng, n, classes=2):
    truth = rng.integers(classes, size=n)
    a, b = (np.where(rng.random(n) < q, truth, rng.integers(classes, size=n)) for q in (0.7, 0.6))
    return truth, a, b


def record(wins, losses, n):
    rest = [1] * (n - wins - losses)
    return [1] * n, [1] * wins + [0] * losses + rest, [0] * wins + [1] * losses + rest


@pytest.mark.parametrize("metric", [name for name in significance.METRICS if name != "bleu"])
def test_named_metrics_score_as_scikit_learn_does(rng, metric):
    average, _, name = metric.rpartition("_")
    truth, a, b = systems(rng, 80, classes=5 if average else 2)
    if average:
        b[0] = 9  # a class that only B predicts must not enter A's average
    options = {} if name == "accuracy" else {"average": average or "binary", "zero_division": 0}
    oracle = partial(getattr(sk, f"{name}_score"), **options)
    result = paired_bootstrap(truth, a, b, metric=metric, n_resamples=10)
    assert (result.score_a, result.score_b) == pytest.approx((oracle(truth, a), oracle(truth, b)))
    assert result.difference == pytest.approx(oracle(truth, a) - oracle(truth, b))


@pytest.mark.parametrize("n", [70, 600], ids=["drawn by item", "drawn by kind"])
def test_the_paired_interval_agrees_with_scipy(rng, n):
    truth, a, b = systems(rng, n)

    def gap(truth, a, b, axis):
        f1 = [2 * (truth * p).sum(axis) / (truth + p).sum(axis) for p in (a, b)]
        return f1[0] - f1[1]

    theirs = stats.bootstrap((truth, a, b), gap, paired=True, method="percentile", random_state=rng)
    ours = paired_bootstrap(truth, a, b, metric="f1")
    assert ours.interval == pytest.approx(theirs.confidence_interval, abs=theirs.standard_error / 6)
    assert ours.resampled.std() == pytest.approx(theirs.standard_error, rel=0.04)


def test_the_unpaired_interval_agrees_with_scipy(rng):
    a, b = (rng.random(400) < 0.8).astype(int), (rng.random(250) < 0.7).astype(int)
    theirs = stats.bootstrap(
        (a, b),
        lambda a, b, axis: a.mean(axis) - b.mean(axis),
        method="percentile",
        random_state=rng,
    )
    ours = unpaired_bootstrap([1] * 400, a, [1] * 250, b)
    assert ours.interval == pytest.approx(theirs.confidence_interval, abs=0.005)
    assert ours.n == 650


def test_a_perplexity_interval_is_a_ratio_of_sums_as_in_scipy(rng):
    lengths = rng.integers(1, 30, size=200)
    logs = -rng.gamma(lengths, 2) - 8

    def perplexity(logs, lengths, axis):
        return np.exp(-logs.sum(axis) / lengths.sum(axis))

    theirs = stats.bootstrap(
        (logs, lengths), perplexity, paired=True, method="percentile", random_state=rng
    )
    ours = bootstrap_interval_scores(logs, lengths=lengths, metric="perplexity")
    assert ours.score == pytest.approx(perplexity(logs, lengths, 0))
    assert ours.interval == pytest.approx(theirs.confidence_interval, rel=0.01)


@pytest.mark.parametrize("grouped", [False, True])
def test_a_function_gives_the_same_spread_as_its_name(rng, grouped):
    data = systems(rng, 90, classes=4)
    options = {"n_resamples": 1000, "groups": np.arange(90) // 3 if grouped else None}
    named = paired_bootstrap(*data, metric="macro_f1", **options)
    called = paired_bootstrap(*data, metric=partial(metrics.f1, average="macro"), **options)
    assert called.difference == pytest.approx(named.difference)
    assert called.resampled.std() == pytest.approx(named.resampled.std(), rel=0.1)


@pytest.mark.parametrize("test", [paired_bootstrap, paired_permutation])
@pytest.mark.parametrize("alternative", ["two-sided", "greater", "less"])
@pytest.mark.parametrize("metric", ["accuracy", "f1", "macro_f1", metrics.accuracy])
def test_identical_systems_give_p_of_one(test, alternative, metric):
    same = [1, 0, 1, 1, 0, 1]
    result = test([1] * 6, same, same, metric=metric, alternative=alternative, n_resamples=50)
    assert (result.p_value, result.difference, result.n_differing) == (1, 0, 0)


def test_a_tied_resample_counts_against_the_claim():
    result = paired_bootstrap(*record(7, 5, 30), alternative="greater", n_resamples=100_000)
    fails = sum(
        stats.multinomial.pmf([wins, losses, 30 - wins - losses], 30, [7 / 30, 5 / 30, 18 / 30])
        for wins in range(16)
        for losses in range(wins, 31 - wins)
    )
    assert result.p_value == pytest.approx(fails, abs=0.005)


def test_a_tie_blurred_by_rounding_is_still_a_tie():
    blurred = paired_bootstrap_scores([0.1, 0.2, 0] * 5, [0, 0, 0.3] * 5, alternative="greater")
    whole = paired_bootstrap_scores([1, 2, 0] * 5, [0, 0, 3] * 5, alternative="greater")
    assert (blurred.difference, blurred.p_value) == (0, whole.p_value)


def test_a_sampled_p_is_never_zero():
    data = record(40, 0, 40)
    assert paired_bootstrap(*data, n_resamples=999, alternative="greater").p_value == 0.001
    assert paired_bootstrap(*data, n_resamples=999).p_value == 0.002
    assert paired_bootstrap(*data, n_resamples=999, alternative="less").p_value == 1


@pytest.mark.parametrize("test", [paired_bootstrap, paired_permutation])
def test_equal_systems_are_significant_about_one_time_in_twenty(rng, test):
    outcomes = (rng.random((600, 2, 1000)) < 0.7).astype(int)
    truth = np.ones(1000, dtype=int)
    p = [test(truth, a, b, n_resamples=399, seed=i).p_value for i, (a, b) in enumerate(outcomes)]
    assert 0.025 < np.mean(np.array(p) <= 0.05) < 0.075


@pytest.mark.parametrize("metric", ["accuracy", "macro_f1"])
def test_copies_of_an_item_in_one_group_add_no_evidence(rng, metric):
    data = systems(rng, 200)
    copies = [np.repeat(column, 9) for column in data]
    spread = paired_bootstrap(*data, metric=metric).resampled.std()
    grouped = paired_bootstrap(*copies, metric=metric, groups=np.repeat(np.arange(200), 9))
    assert grouped.resampled.std() == pytest.approx(spread, rel=0.05)
    naive = paired_bootstrap(*copies, metric=metric)
    assert naive.resampled.std() == pytest.approx(spread / 3, rel=0.05)


@pytest.mark.parametrize(
    ("call", "cause", "instead"),
    [
        (lambda: paired_bootstrap(*record(4, 0, 200)), "differ on only 4 items", "compare"),
        (lambda: paired_bootstrap([1], [1], [0]), "only 1 item", "compare"),
        (
            lambda: paired_bootstrap(*record(50, 50, 200), groups=np.arange(200) % 10),
            "only 10 groups",
            "compare",
        ),
        (lambda: paired_bootstrap_scores(range(5), [9] * 5), "only 5 items", "compare_scores"),
        (lambda: bootstrap_interval([1] * 20, [1] * 19 + [0]), "1 are wrong", "interval"),
        (lambda: bootstrap_interval([1, 0] * 20, [1, 0] * 20, metric="f1"), "is 1", "interval"),
        (lambda: unpaired_bootstrap([1] * 5, [1] * 5, [1] * 5, [0] * 5), "5 items", "interval"),
        (
            lambda: bootstrap_interval(range(99), range(99), metric=lambda y, _: len(set(y))),
            "shifts this metric",
            "interval",
        ),
    ],
)
def test_where_the_bootstrap_cannot_mean_anything_it_points_elsewhere(call, cause, instead):
    with pytest.raises(ValueError, match=rf"{cause}.*significance\.{instead}\b"):
        call()


def test_resamples_without_a_score_are_reported_and_count_against_the_claim():
    truth = np.array([1] * 3 + [0] * 27)
    options = {"metric": metrics.roc_auc, "n_resamples": 1000, "alternative": "greater"}
    result = paired_bootstrap(truth, truth + 1, -truth, **options)
    assert result.p_value == pytest.approx(0.9**30, abs=0.02)
    assert "no value" in result.notices[-1]
    with pytest.raises(ValueError, match="only one or two items"):
        paired_bootstrap(truth[2:], truth[2:] + 1, -truth[2:], **options)


def test_a_function_may_take_rows_of_probabilities_or_lists_of_tokens():
    proba = [[0.5, 0.5], [0.75, 0.25]] * 20
    loss = bootstrap_interval([1, 0] * 20, proba, metric=metrics.log_loss, n_resamples=20)
    assert loss.score == pytest.approx(-np.log(0.5 * 0.75) / 2)
    tokens = [["a"], ["b", "c"]] * 8
    length = bootstrap_interval(tokens, tokens, metric=lambda _, out: sum(map(len, out)))
    assert (length.score, length.interval) == (24, (20, 28))


def test_string_labels_in_a_shuffled_series_give_the_same_result(rng):
    data = systems(rng, 60)
    words = [pd.Series(np.array(["spam", "ham"])[1 - x], index=rng.permutation(60)) for x in data]
    assert paired_bootstrap(*words, metric="f1", positive="spam") == paired_bootstrap(
        *data, metric="f1"
    )


def test_the_seed_decides_the_resamples(rng):
    a, b = rng.random((2, 50))
    assert paired_bootstrap_scores(a, b) == paired_bootstrap_scores(a, b)
    assert paired_bootstrap_scores(a, b).interval != paired_bootstrap_scores(a, b, seed=1).interval


def test_memory_does_not_grow_with_resamples_times_items(rng):
    truth, a, b = systems(rng, 4000, classes=2000)
    tracemalloc.start()
    paired_permutation(truth, a, b, metric="macro_f1", n_resamples=1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4000 * 1000 * 8 / 2


def test_a_result_is_frozen_and_shows_its_numbers_with_markup_escaped():
    result = paired_bootstrap(*record(4, 12, 80), alternative="less")
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.p_value = 0
    for part in ("0.8500", "0.9500", "−0.1000", "95% interval", "A < B"):
        assert part in repr(result)
    assert "A &lt; B" in result._repr_html_()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pred_b": [1]}, "pred_b has 1"),
        ({"pred_b": [1], "metric": metrics.accuracy}, "pred_b has 1"),
        ({"y_true": []}, "y_true is empty"),
        ({"pred_a": [0.2, 0.9]}, "looks like a score"),
        ({"pred_a": [1, np.nan], "metric": lambda y, p: 0}, "missing value"),
        ({"pred_a": "10", "metric": metrics.accuracy}, "one entry per item"),
        ({"pred_a": [2, 1], "metric": "f1"}, "macro_f1"),
        ({"metric": "acc"}, "must be one of 'accuracy'"),
        ({"metric": lambda y, p: y}, "one number"),
        ({"metric": lambda y, p: np.nan}, "finite"),
        ({"metric": metrics.f1, "positive": 0}, "partial"),
        ({"alternative": "bigger"}, "alternative must be"),
        ({"confidence": 95}, "below 1"),
        ({"n_resamples": 0}, "at least 1"),
        ({"n_resamples": 10**9}, "at most 10,000,000"),
        ({"groups": [1]}, "1 entries for 2 items"),
        ({"groups": ["x", "x"]}, "nothing to resample"),
    ],
)
@pytest.mark.parametrize("test", [paired_bootstrap, paired_permutation])
def test_bad_input_is_refused_with_its_cause(test, change, message):
    with pytest.raises((ValueError, TypeError), match=message):
        test(**{"y_true": [1, 0], "pred_a": [1, 0], "pred_b": [0, 0], **change})


@pytest.mark.parametrize(
    ("scores", "options", "message"),
    [
        ([1, np.nan], {}, "NaN"),
        ([-1, -np.inf], {"metric": "perplexity", "lengths": [1, 1]}, "infinity"),
        ([-1, -2], {"metric": "perplexity"}, "needs lengths"),
        ([0.5, 0.2], {"metric": "perplexity", "lengths": [1, 1]}, "natural log"),
        ([1, 2], {"lengths": [1, 0]}, "above 0"),
        ([1, 2], {"lengths": [1]}, "lengths has 1"),
    ],
)
def test_bad_scores_are_refused_with_their_cause(scores, options, message):
    with pytest.raises(ValueError, match=message):
        bootstrap_interval_scores(scores, **options)


def test_rounding_noise_in_repeated_scores_does_not_change_the_resamples(rng):
    scores = np.tile(rng.normal(size=200), 2)
    blurred = scores + rng.normal(scale=1e-9, size=400)
    one, other = (significance.bootstrap_interval_scores(s).interval for s in (scores, blurred))
    assert one == pytest.approx(other, abs=1e-7)
