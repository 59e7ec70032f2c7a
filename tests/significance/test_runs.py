import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as oracle

from benchmarks import runs as simulation
from lecture_lib import metrics, significance

N = 300
TRUTH = np.arange(N) % 3


def trained(rng, *accuracies):
    return [np.where(rng.random(N) < p, TRUTH, (TRUTH + 1) % 3) for p in accuracies]


@pytest.mark.parametrize(
    ("world", "runs"),
    [
        ("Both kinds of luck", (5, 5)),
        ("The seeds' luck dominates", (5, 5)),
        ("The seeds' luck dominates", (3, 3)),
        ("Only A's seeds matter", (2, 10)),
    ],
)
def test_equal_systems_seldom_differ(world, runs):
    assert simulation.significant(simulation.WORLDS[world], runs, 0, trials=100) <= 0.06


def test_a_real_gap_is_found():
    assert simulation.significant(simulation.USUAL, (5, 5), simulation.GAP, trials=30) >= 0.9


def test_with_no_luck_of_items_it_is_students_test_of_the_runs(rng):
    means = np.array([0.3, 0.1, 0.5, 0.25, -0.05])
    base = rng.normal(size=20_000) / 1000
    result = significance.compare_scores(base + means[:, None], base, n_resamples=999)
    expected = stats.ttest_1samp(means, 0)
    assert result.p_value == pytest.approx(expected.pvalue, rel=0.01)
    assert result.interval == pytest.approx(tuple(expected.confidence_interval()), abs=0.001)


def test_with_no_luck_of_training_it_is_about_the_test_of_one_run(rng):
    a, b = trained(rng, 0.85, 0.78)
    twin = a.copy()
    twin[np.flatnonzero(a != TRUTH)[0]] += 10  # another mistake on the same item
    several, one = (significance.compare(TRUTH, runs, b) for runs in ([a, twin, a], a))
    assert several.interval == pytest.approx(one.interval, abs=0.005)
    assert several.p_value == pytest.approx(one.p_value, rel=0.4)


@pytest.mark.parametrize("groups", [None, np.arange(N) // 10])
@pytest.mark.parametrize("metric", ["macro_f1", metrics.cohen_kappa])
def test_a_score_is_the_mean_of_the_runs_and_sides_mirror(rng, metric, groups):
    a, b = trained(rng, 0.9, 0.88, 0.92, 0.9), trained(rng, 0.6, 0.62, 0.6)
    options = {"metric": metric, "groups": groups, "n_resamples": 60}
    ahead, behind = (significance.compare(TRUTH, *pair, **options) for pair in [(a, b), (b, a)])
    expected = [
        oracle.cohen_kappa_score(TRUTH, run)
        if callable(metric)
        else oracle.f1_score(TRUTH, run, average="macro")
        for run in a
    ]
    assert ahead.runs_a == pytest.approx(expected)
    assert ahead.score_a == pytest.approx(np.mean(expected))
    assert ahead.difference == pytest.approx(-behind.difference)
    assert ahead.interval[0] > 0 > behind.interval[1]
    assert "mean of 4 runs" in repr(ahead)


def test_the_interval_agrees_with_the_test_and_one_side_halves_it(rng):
    a, b = trained(rng, 0.85, 0.8, 0.86, 0.83), trained(rng, 0.8, 0.78, 0.79)
    p = {
        claim: significance.compare(TRUTH, a, b, alternative=claim).p_value
        for claim in ("two-sided", "greater", "less")
    }
    assert p["two-sided"] == pytest.approx(2 * p["greater"]) == pytest.approx(2 - 2 * p["less"])
    for confidence in (0.5, 0.8, 0.95, 0.999):
        result = significance.compare(TRUTH, a, b, confidence=confidence)
        assert (result.interval[0] > 0) == (result.p_value < 1 - confidence)


def test_runs_that_vary_widen_one_systems_interval(rng):
    steady, erratic = trained(rng, 0.8, 0.8, 0.8, 0.8), trained(rng, 0.65, 0.95, 0.7, 0.9)
    narrow, wide = (significance.interval(TRUTH, runs) for runs in (steady, erratic))
    assert np.ptp(wide.interval) > 2 * np.ptp(narrow.interval)
    marks = [run == TRUTH for run in erratic]
    assert significance.interval_scores(marks).interval == wide.interval
    assert wide.score == pytest.approx(np.mean(marks))


def test_groups_count_over_runs(rng):
    groups = np.arange(N) // 30
    runs = [np.where(rng.random(N) < 0.3 + 0.07 * groups, TRUTH, 9) for _ in range(5)]
    apart, together = (significance.interval(TRUTH, runs, groups=g) for g in (None, groups))
    assert np.ptp(together.interval) > 2 * np.ptp(apart.interval)


def test_perplexity_is_each_runs_own(rng):
    lengths = rng.integers(5, 30, size=80)
    a, b = (-lengths * (bits + rng.normal(size=(3, 80)) / 50) for bits in (2, 2.2))
    result = significance.compare_scores(a, b, metric="perplexity", lengths=lengths)
    assert result.runs_a == pytest.approx(np.exp(-a.sum(axis=1) / lengths.sum()))
    assert result.interval[1] < 0


def test_bleu_tells_runs_from_several_references():
    references = [[f"the cat {i} sat on the mat", f"a cat {i} is on the mat"] for i in range(8)]
    runs = [[f"the cat {i} sat on {end}" for i in range(8)] for end in ("it", "the mat", "a mat")]
    result = significance.interval(references, runs, metric="bleu", n_resamples=50)
    assert result.runs == pytest.approx(
        [metrics.bleu(r, references=references).score for r in runs]
    )


def test_every_way_to_write_runs_gives_the_same(rng):
    a, (b,) = trained(rng, 0.9, 0.8, 0.85), trained(rng, 0.7)
    forms = [np.array(a), dict(enumerate(a)), iter(a), [pd.Series(run) for run in a]]
    assert all(
        significance.compare(TRUTH, f, b) == significance.compare(TRUTH, a, b) for f in forms
    )
    assert significance.compare(TRUTH, a[:1], [b]) == significance.compare(TRUTH, a[0], b)


def test_identical_runs_count_as_one_with_a_notice(rng):
    a, b = trained(rng, 0.9, 0.8)
    result = significance.compare(TRUTH, [a] * 5, b)
    assert result.p_value == significance.mcnemar(TRUTH, a, b).p_value
    assert "5 runs of A are identical" in result.notices[0]


def top_choice(truth, rows):
    return np.mean(np.argmax(rows, axis=1) == truth)


def test_rows_of_probabilities_are_one_run_and_a_list_of_them_several(rng):
    runs = rng.dirichlet([1, 1, 1], size=(3, N))
    one, several = (
        significance.interval(TRUTH, given, metric=top_choice, n_resamples=20)
        for given in (runs[0], runs)
    )
    assert (one.runs, one.score) == ((), top_choice(TRUTH, runs[0]))
    assert several.runs == tuple(top_choice(TRUTH, run) for run in runs)


def test_a_square_is_never_read_in_silence():
    result = significance.interval([0, 1, 2], np.eye(3)[[0, 1, 0]], metric=top_choice)
    assert "read as one run" in result.notices[0]
    with pytest.raises(ValueError, match="pass a dict"):
        significance.interval([0, 1, 2], np.eye(3))


def test_lists_of_tags_are_one_run():
    tags = [["D", "N"], ["N", "V", "N"], ["V"], ["D", "N"]] * 5

    def whole_sentences(truth, guess):
        return np.mean([t == g for t, g in zip(truth, guess, strict=True)])

    result = significance.interval(tags, [["D", "N"]] * 20, metric=whole_sentences, n_resamples=50)
    assert (result.score, result.runs) == (0.5, ())


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (np.eye(3)[TRUTH], "a list for each of the 300 items"),
        (pd.DataFrame({"seed 1": TRUTH, "seed 2": TRUTH}), r"dict\(table\)"),
        ([TRUTH, TRUTH[1:]], r"a\[1\] has 299 entries"),
        ([TRUTH, 1], r"a\[1\] is not a list"),
    ],
)
def test_what_is_neither_one_run_nor_several_is_refused(given, message):
    with pytest.raises(ValueError, match=message):
        significance.compare(TRUTH, given, TRUTH)


def test_scores_with_a_row_for_each_item_are_not_taken_for_runs(rng):
    with pytest.raises(ValueError, match="could be items or runs"):
        significance.compare_scores(rng.random((100, 5)), rng.random((100, 5)))
