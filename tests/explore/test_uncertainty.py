import numpy as np
import pytest

from lecture_lib import explore, significance


def test_the_full_pile_reports_the_librarys_test(rng):
    truth, a, b = rng.integers(2, size=(3, 300))
    explorer = explore.resampling(truth, a, {"other": b, "itself": a})
    explorer.press("All 10,000")
    assert f">{significance.paired_bootstrap(truth, a, b).p_value:.2g}<" in explorer.text()
    explorer.set(rival="itself")
    assert ">0 to 0<" in explorer.text()
    explorer.set(paired=False)
    assert ">0 to 0<" not in explorer.text()


def test_rivals_must_be_named():
    with pytest.raises(TypeError, match="dict"):
        explore.resampling([1, 0], [1, 0], [0, 0])


def test_the_bootstrap_covers_too_seldom_on_a_small_set_and_wilson_does_not():
    explorer = explore.coverage()
    explorer.press("Small set, good system")
    assert ">87.6%<" in explorer.text()  # misses 20 right (12.2%) and 13 or fewer (0.2%)
    explorer.press("The same, by Wilson")
    assert ">95.7%<" in explorer.text()  # misses 15 or fewer (4.3%)


def test_the_coverage_explorers_shortcut_is_the_bootstrap_interval():
    explorer = explore.coverage()
    explorer.set(size=20, accuracy=0.9)
    widths = [
        np.ptp(significance.bootstrap_interval_scores(np.arange(20) < right).interval)
        for right in np.random.default_rng(0).binomial(20, 0.9, 100)
    ]
    shown = float(explorer.text().split("</b><br>mean width")[0].rpartition(">")[2])
    assert shown == pytest.approx(np.mean(widths), abs=0.01)


@pytest.mark.parametrize(
    ("preset", "power"), [("No gap", "5%"), (".915 v .902", "50%"), (".854 v .853", "50%")]
)
def test_a_gap_that_is_just_significant_is_found_half_the_time(preset, power):
    explorer = explore.power()
    explorer.press(preset)
    assert f">{power}<" in explorer.text()
