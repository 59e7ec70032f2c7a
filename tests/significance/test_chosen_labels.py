from functools import partial

import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from lecture_lib import metrics, significance


@pytest.mark.parametrize(("place", "name"), list(enumerate(["precision", "recall", "f1"])))
def test_a_micro_average_that_leaves_out_a_label_is_counted_as_it_is_called(place, name, rng):
    truth, noise = rng.choice(["O", "O", "PER", "LOC"], (2, 300))
    guess, options = np.where(rng.random(300) < 0.7, truth, noise), {"n_resamples": 400}
    chosen = {"average": "micro", "labels": ["PER", "LOC", "ORG"]}
    metric = partial(getattr(metrics, name), **chosen)
    counted = significance.bootstrap_interval(truth, guess, metric=metric, **options)
    called = significance.bootstrap_interval(truth, guess, metric=lambda *a: metric(*a), **options)
    expected = precision_recall_fscore_support(truth, guess, **chosen)[place]
    assert counted.score == pytest.approx(expected)
    assert counted.interval == pytest.approx(called.interval, abs=0.02)
