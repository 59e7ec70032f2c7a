"""What `explore.source` shows of the scores, tests and smoothers that the lessons teach."""

import pytest

from lecture_lib import explore, lm, metrics, probability, significance, text

FORMULAS = {
    probability.sigmoid: "1 / (1 + np.exp(-z))",
    probability.softmax: "(z - m) / temperature",
    metrics.precision: "ratio(tp, tp + fp)",
    metrics.roc_curve: "np.cumsum(positives_at",
    metrics.dcg: "gains / np.log2(ranks + 1)",
    text.BM25: "np.log(1 + (N - n + 0.5) / (n + 0.5))",
    significance.paired_bootstrap: "rng.integers(n, size=n)",
    significance.bootstrap_interval: "np.quantile(",
    significance.paired_permutation: "_random_swaps(",
    lm.NGramModel: "np.divide(count, total[v])",
    lm.AddK: "(count + k) / (total + k * V)",
    lm.Interpolated: "below * lower + here * count / total",
    lm.AbsoluteDiscounting: "np.maximum(count - d, 0) / total + takings * lower",
    lm.KneserNey: "continuations",
    lm.sampling_distribution: "** (1 / temperature)",
    metrics.bleu: "brevity_penalty(c, r) * geometric_mean",
    metrics.rouge: "(said & wanted)",
    metrics.meteor: "share(P * R, 0.9 * P + 0.1 * R)",
    metrics.cohen_kappa: "(p_o - p_e) / (1 - p_e)",
    metrics.kendall: "x_order * y_order",
}


@pytest.mark.parametrize("thing", FORMULAS, ids=lambda thing: thing.__name__)
def test_the_lessons_formula_is_shown_and_not_a_wrapper(thing):
    assert FORMULAS[thing] in explore.source(thing, docstring=False)
    assert len(explore.source(thing, docstring=False, helpers=False).splitlines()) <= 35
