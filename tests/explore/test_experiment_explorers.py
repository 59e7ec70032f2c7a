"""The two kinds of luck and the winner's curse, against arithmetic and simulation."""

import re

import numpy as np
import pytest

from lecture_lib import explore


def number_over(name, explorer):
    return float(re.search(rf">([\d.]+)[^<]*</b><br>{name}", explorer.text())[1])


def test_a_test_of_items_alone_errs_more_on_a_larger_test_set():
    explorer = explore.two_kinds_of_luck()
    # On 500 items each kind of luck has variance 2, and P(|z| > 1.96 / √2) is 0.166.
    assert number_over("in the long run", explorer) == 17
    explorer.press("A huge test set")
    assert number_over("in the long run", explorer) > 70


@pytest.mark.parametrize("preset", ["Seeds do not matter", "Count both", "Ten runs a side"])
def test_false_alarms_are_five_percent_when_no_luck_is_left_out(preset):
    explorer = explore.two_kinds_of_luck()
    explorer.press(preset)
    assert number_over("in the long run", explorer) == 5


@pytest.mark.parametrize(("tried", "spread"), [(1, 1), (20, 1), (100, 0), (300, 2)])
def test_the_average_flattery_is_that_of_many_simulated_searches(tried, spread):
    rng = np.random.default_rng(0)
    true = rng.normal(80, spread, (4000, tried))
    errors = rng.normal(0, 100 * np.sqrt(0.8 * 0.2 / 500), true.shape)
    flattery = errors[np.arange(4000), (true + errors).argmax(axis=1)].mean()
    explorer = explore.winners_curse()
    explorer.set(tried=tried, spread=spread)
    assert number_over("average flattery", explorer) == pytest.approx(flattery, abs=0.12)
