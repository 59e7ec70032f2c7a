import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from lecture_lib import lm

TRAIN = [["a", "b"], ["a", "a", "b"]]
MODELS = [lm.NGramModel(order).fit(TRAIN) for order in (1, 2)]


def test_a_mixture_averages_probabilities_not_logs():
    mixture = lm.Mixture(MODELS, [0.25, 0.75])
    assert np.exp(mixture.token_log_probs([["b"]])) == pytest.approx([1 / 14, 1 / 14 + 0.75])


def test_a_weight_of_zero_switches_a_model_off():
    assert lm.perplexity(lm.Mixture(MODELS, [0, 1]), [["b"]]) == np.inf


def test_fitted_weights_agree_with_scipy(rng):
    a, b = rng.random((2, 300)) ** 3
    best = minimize_scalar(lambda w: -np.log(w * a + (1 - w) * b).sum(), bounds=(0, 1)).x
    assert lm.mixture_weights([a, b]) == pytest.approx([best, 1 - best], abs=1e-4)


def test_a_fitted_mixture_beats_its_parts_on_the_validation_text():
    validation = [["a", "b"], ["a", "b"], ["b"]]
    mixed = lm.perplexity(lm.Mixture(MODELS).fit(validation), validation)
    assert mixed < min(lm.perplexity(model, validation) for model in MODELS)


def test_tokens_that_every_model_rules_out_have_no_say():
    assert lm.mixture_weights([[1, 0, 0], [0, 1, 0]]).tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: lm.Mixture([]), "empty"),
        (lambda: lm.Mixture(MODELS[0]), "list of language models"),
        (lambda: lm.Mixture(MODELS, [1]), "lengths differ"),
        (lambda: lm.Mixture(MODELS, [1.5, -0.5]), "0 or more"),
        (lambda: lm.Mixture([*MODELS, lm.NGramModel(1).fit([["z"]])]), "vocabularies differ"),
        (lambda: lm.mixture_weights([[-1.2], [-0.3]]), "np.exp"),
        (lambda: lm.mixture_weights([[0], [0]]), "smoothed"),
    ],
)
def test_bad_mixtures_are_refused(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
