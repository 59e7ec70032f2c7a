"""Writing with a language model, one sampled token at a time."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, as_numbers, check_count, check_number, generator
from lecture_lib._formulas import formula
from lecture_lib.lm.base import LanguageModel, vocabulary_of
from lecture_lib.lm.vocabulary import END_ID, UNKNOWN_ID, as_tokens


def generate(
    model: LanguageModel,
    *,
    prompt: Iterable[str] = (),
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float | None = None,
    max_tokens: int = 100,
    seed: int = 0,
) -> list[str]:
    """One sentence: the prompt, then sampled tokens until ``</s>`` or ``max_tokens`` of them.

    ``<unk>`` is never written. It is drawn only where the model allows nothing else, and then
    left out. ``sampling_distribution`` explains the other options.

    >>> from lecture_lib.lm import NGramModel
    >>> generate(NGramModel(2).fit([["owls", "hunt", "mice"]]), prompt=["owls"])
    ['owls', 'hunt', 'mice']
    """
    _check_options(temperature, top_k, top_p)
    check_count(max_tokens, "max_tokens", least=0)
    vocabulary, words = vocabulary_of(model), as_tokens(prompt, "prompt")
    history, rng = vocabulary.encode_history(words), generator(seed)
    for _ in range(max_tokens):
        probs = without_unknown(model.predict_ids(history))
        possible = np.flatnonzero(probs > 0)  # often few, which saves sorting the rest
        choice = int(possible[sample(_reshaped(probs[possible], temperature, top_k, top_p), rng)])
        if choice == END_ID:
            break
        if choice != UNKNOWN_ID:
            words.append(vocabulary.words[choice])
        history = np.append(history, choice)
    return words


def sample(probs: Floats, rng: np.random.Generator) -> int:
    """Lay the probabilities end to end, and see in whose stretch a random point falls."""
    ends = np.cumsum(probs)
    return int(np.searchsorted(ends, rng.random() * ends[-1], side="right"))


def apply_temperature(probs: Floats, temperature: float) -> Floats:
    """probs^(1 / temperature), scaled to sum to 1.

    >>> apply_temperature(np.array([0.75, 0.25]), 0.5).round(2).tolist()
    [0.9, 0.1]
    """
    if temperature == 0:
        return np.where(np.arange(len(probs)) == probs.argmax(), 1.0, 0.0)
    powers: Floats = (probs / probs.max()) ** (1 / temperature)  # the top one cannot underflow
    return _normalised(powers)


def keep_top_k(probs: Floats, k: int) -> Floats:
    """Keep the ``k`` likeliest words, scaled to sum to 1."""
    least = np.sort(probs)[-min(k, len(probs))]
    kept = np.where(probs > least, probs, 0.0)
    kept[np.flatnonzero(probs == least)[: k - np.count_nonzero(kept)]] = least  # earliest of equals
    return _normalised(kept)


def keep_top_p(probs: Floats, p: float) -> Floats:
    """Keep the fewest likeliest words whose probabilities add up to at least ``p``."""
    running_total = np.cumsum(np.sort(probs)[::-1])
    n_short = np.count_nonzero(running_total < p - 1e-12)  # 0.6 + 0.3 must count as reaching 0.9
    return keep_top_k(probs, int(n_short) + 1)


@formula(apply_temperature, keep_top_k, keep_top_p)
def sampling_distribution(
    probs: ArrayLike,
    *,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float | None = None,
) -> Floats:
    """What ``generate`` draws from: ``probs`` after temperature, then top-k, then top-p.

    Temperature 0 is greedy. Of equally likely words, the earlier counts as the likelier.

    >>> sampling_distribution([0.2, 0.45, 0.05, 0.3], top_p=0.7).round(2).tolist()
    [0.0, 0.6, 0.0, 0.4]
    """
    _check_options(temperature, top_k, top_p)
    array = as_numbers(probs, "probs", ndim=1)
    if array.min() < 0 or array.max() == 0:
        raise ValueError("probs must be 0 or more, and not all 0. If they are logs, use np.exp.")
    return _reshaped(array, temperature, top_k, top_p)


def without_unknown(probs: Floats) -> Floats:
    """A next-token distribution with ``<unk>`` ruled out, unless nothing else is possible."""
    known = np.array(probs, dtype=np.float64)
    known[UNKNOWN_ID] = 0
    if not known.any():
        known[UNKNOWN_ID] = 1
    return _normalised(known)


def _reshaped(probs: Floats, temperature: float, top_k: int | None, top_p: float | None) -> Floats:
    probs = _normalised(probs) if temperature == 1 else apply_temperature(probs, temperature)
    if top_k is not None:
        probs = keep_top_k(probs, top_k)
    return probs if top_p is None or top_p == 1 else keep_top_p(probs, top_p)


def _normalised(weights: Floats) -> Floats:
    return weights / float(weights.sum())


def _check_options(temperature: float, top_k: int | None, top_p: float | None) -> None:
    check_number(temperature, "temperature", least=0)
    if top_k is not None:
        check_count(top_k, "top_k")
    if top_p is not None:
        check_number(top_p, "top_p", above=0, most=1)
