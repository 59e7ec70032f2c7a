"""Weighted averages of language models, and the weights that suit held-out text best."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Bools, Floats, Ints, as_numbers, brief, check_same_length
from lecture_lib.lm.base import LanguageModel, vocabulary_of
from lecture_lib.lm.vocabulary import Encoded, Sentences


class Mixture(LanguageModel):
    """P(word | context) = Σ weight × P_model(word | context), over fitted models.

    The models must share a vocabulary. ``weights_`` are the given ``weights``, or equal ones,
    until ``fit`` chooses them on text that none of the models was trained on.

    >>> from lecture_lib.lm import NGramModel
    >>> models = [NGramModel(order).fit([["a", "b"]]) for order in (1, 2)]
    >>> round(Mixture(models, weights=[0.3, 0.7]).prob("b", ["a"]), 3)
    0.8
    """

    def __init__(self, models: Iterable[LanguageModel], weights: ArrayLike | None = None) -> None:
        if not isinstance(models, Iterable):
            raise TypeError(f"models must be a list of language models, but got {brief(models)}.")
        self.models = list(models)
        if not self.models:
            raise ValueError("models is empty. Pass at least one fitted language model.")
        self.vocabulary_ = vocabulary_of(self.models[0])
        if any(vocabulary_of(model) != self.vocabulary_ for model in self.models):
            raise ValueError("The models' vocabularies differ. Give each the same vocabulary=.")
        equal = np.full(len(self.models), 1 / len(self.models))
        self.weights_ = equal if weights is None else as_weights(weights)
        check_same_length(models=self.models, weights=self.weights_)

    def fit(self, validation: Sentences) -> Self:
        """Choose the weights that make these sentences most likely."""
        sentences = self.vocabulary_.encode(validation)
        self.weights_ = mixture_weights([np.exp(m.score_ids(sentences)) for m in self.models])
        return self

    def score_ids(self, sentences: Encoded) -> Floats:
        terms = [np.log(weight) + model.score_ids(sentences) for weight, model in self._parts()]
        total: Floats = np.logaddexp.reduce(terms, axis=0)
        return total

    def predict_ids(self, history: Ints) -> Floats:
        terms = [weight * model.predict_ids(history) for weight, model in self._parts()]
        total: Floats = np.sum(terms, axis=0)
        return total

    def _parts(self) -> list[tuple[float, LanguageModel]]:
        return [part for part in zip(self.weights_, self.models, strict=True) if part[0] > 0]

    def __repr__(self) -> str:
        parts = " + ".join(f"{weight:.2f} × {model!r}" for weight, model in self._parts())
        return f"Mixture({parts})"


def mixture_weights(token_probabilities: ArrayLike) -> Floats:
    """The weights that make held-out tokens most likely, given one row of probabilities per model.

    A row is ``np.exp(model.token_log_probs(validation))``, so a slow model need score only once.
    Tokens that every model rules out have no say.

    >>> mixture_weights([[1, 1, 1, 0], [0, 0, 0, 1]]).round(2).tolist()
    [0.75, 0.25]
    """
    probabilities = as_numbers(token_probabilities, "token_probabilities", ndim=2)
    if probabilities.min() < 0 or probabilities.max() > 1 + 1e-6:
        raise ValueError("token_probabilities must lie from 0 to 1. If they are logs, use np.exp.")
    probabilities = probabilities[:, probabilities.any(axis=0)]
    if probabilities.size == 0:
        raise ValueError("Every model gives every token probability 0. Add a smoothed model.")
    return best_weights(probabilities, np.ones(probabilities.shape, dtype=bool))


def best_weights(probabilities: Floats, present: Bools) -> Floats:
    """Expectation maximisation: credit each token to the models that predicted it, and repeat.

    Rows are models and columns are tokens. A model that is not ``present`` for a token has
    probability 0 there, and the others' weights are scaled up to stand in for it.
    """
    weights = np.full(len(probabilities), 1 / len(probabilities))
    taking_part = present.astype(np.float64)
    for _ in range(2000):
        earned = probabilities @ (1 / (weights @ probabilities))
        expected = taking_part @ (1 / (weights @ taking_part))
        previous, weights = weights, weights * earned / np.where(expected > 0, expected, 1)
        weights /= weights.sum()
        if np.abs(weights - previous).max() < 1e-7:
            break
    return weights


def as_weights(weights: ArrayLike) -> Floats:
    """Non-negative numbers that sum to 1."""
    array = as_numbers(weights, "weights", ndim=1)
    if array.min() < 0 or abs(array.sum() - 1) > 1e-6:
        raise ValueError(f"weights must be 0 or more and sum to 1, but got {brief(array)}.")
    return array / array.sum() if abs(array.sum() - 1) > 1e-12 else array.copy()
