import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats import contingency_tables, multitest, proportion

from lecture_lib.significance import holm, items_needed, mcnemar, power, wilson_interval


def record(wins, losses, ties=5):
    a, b = [1] * wins + [0] * losses + [1] * ties, [0] * wins + [1] * losses + [1] * ties
    return [1] * len(a), a, b


@given(st.integers(0, 300), st.integers(0, 300))
def test_mcnemar_agrees_with_statsmodels(wins, losses):
    theirs = contingency_tables.mcnemar([[5, wins], [losses, 0]], exact=True)
    assert mcnemar(*record(wins, losses)).p_value == pytest.approx(theirs.pvalue, rel=1e-9, abs=0)


@pytest.mark.parametrize("alternative", ["greater", "less"])
def test_one_sided_mcnemar_agrees_with_scipy(alternative):
    theirs = stats.binomtest(12, 17, alternative=alternative).pvalue
    assert mcnemar(*record(12, 5), alternative=alternative).p_value == pytest.approx(theirs)


def test_an_overwhelming_win_does_not_underflow_to_zero():
    assert 0 < mcnemar(*record(5000, 0)).p_value < 1e-300


def test_mcnemars_interval_covers_the_true_gap_on_small_sets(rng):
    intervals = [
        mcnemar(*record(*row)).interval for row in rng.multinomial(50, [0.1, 0.05, 0.85], 800)
    ]
    assert 0.94 < np.mean([low <= 0.05 <= high for low, high in intervals]) < 0.99


@given(st.integers(0, 200), st.integers(0, 200), st.sampled_from([0.8, 0.95, 0.99]))
def test_wilson_agrees_with_statsmodels(right, wrong, confidence):
    total = max(1, right + wrong)
    theirs = proportion.proportion_confint(right, total, 1 - confidence, method="wilson")
    assert wilson_interval(right, total, confidence=confidence).interval == pytest.approx(theirs)


def test_twelve_right_of_twelve_leaves_room_for_doubt():
    assert wilson_interval(12, 12).interval == (pytest.approx(0.7575059933447592), 1)


def test_holm_agrees_with_statsmodels_ties_included(rng):
    p = (rng.random(30) ** 4).round(3)
    assert holm(p) == pytest.approx(multitest.multipletests(p, method="holm")[1])


@pytest.mark.parametrize(
    ("gap", "about", "digits"), [(0.001, 384_000, -3), (0.013, 2300, -2), (-0.003, 43_000, -3)]
)
def test_the_lectures_gaps_become_significant_at_the_lectures_sizes(gap, about, digits):
    assert round(items_needed(gap, disagreement=0.1, power=0.5), digits) == about


def test_power_is_the_share_of_simulated_test_sets_that_reach_significance(rng):
    n = items_needed(0.02, disagreement=0.2)
    wins, losses, _ = rng.multinomial(n, [0.11, 0.09, 0.8], 20_000).T
    p = 2 * stats.binom.cdf(np.minimum(wins, losses), wins + losses, 0.5)
    assert np.mean(p <= 0.05) == pytest.approx(0.8, abs=0.02)
    assert power(n, gap=0.02, disagreement=0.2) == pytest.approx(0.8, abs=0.001)


def test_with_no_gap_power_is_the_false_alarm_rate():
    assert power(500, gap=0, disagreement=0.1, alpha=0.01) == pytest.approx(0.01)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: holm([0.1, 5]), "from 0 to 1"),
        (lambda: wilson_interval(12, 10), "correct first"),
        (lambda: items_needed(0, disagreement=0.1), "gap of 0"),
        (lambda: power(100, gap=0.2, disagreement=0.1), "cannot be 0.2 apart"),
        (lambda: mcnemar([1, 0], [1, 0], [1]), "pred_b has 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
