"""Answers written as a student might write them, unlike those in the bank."""

import math
import random

import numpy as np
import pytest

from lecture_lib import exercises, lm


def generate_with_random(table, max_tokens, rng):
    words, draw = ["<s>"], random.Random(int(rng.integers(1e9)))
    for _ in range(max_tokens):
        words += draw.choices(list(table[words[-1]]), table[words[-1]].values())
        if words[-1] == "</s>":
            return words[1:-1]
    return words[1:]


def library_bigram(sentences, previous, word):
    return lm.NGramModel(2).fit(sentences).prob(word, [] if previous == "<s>" else [previous])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("bigram_probability", library_bigram),
        ("perplexity", lambda ps: math.exp(-sum(map(math.log, ps)) / len(ps))),
        ("add_k", lambda counts, k: [(c + k) / sum(counts + k) for c in counts]),
        ("interpolate", lambda c, w: sum(w[i] * c[i] / c[i].sum() for i in range(len(w)))),
        ("sample_next", lambda p, t, rng: np.argmax(np.log(p) / t + rng.gumbel(size=len(p)))),
        ("top_p", lambda probs, p: lm.sampling_distribution(probs, top_p=p)),
        ("generate", generate_with_random),
    ],
)
def test_a_right_answer_in_another_style_passes(name, answer):
    assert exercises.check(name, answer).passed


@pytest.mark.parametrize(
    ("name", "answer", "diagnosis"),
    [
        ("perplexity", lambda ps: math.prod(ps) ** (-1 / len(ps)), "underflows"),
        ("perplexity", lambda ps: (1 / np.prod(ps)) ** (1 / len(ps)), "underflows"),
        ("perplexity", lambda ps: math.prod(ps.tolist()) ** (-1 / len(ps)), "underflows"),
        ("perplexity", lambda ps: 2 ** (-sum(map(math.log, ps)) / len(ps)), "bases are mixed"),
        ("add_k", lambda counts, k: (counts + k) / (sum(counts) + len(counts)), "k × V"),
        ("sample_next", lambda p, t, rng: rng.choice(len(p), p=p / t / sum(p / t)), "no effect"),
    ],
)
def test_a_common_slip_is_named(name, answer, diagnosis):
    assert diagnosis in exercises.check(name, answer).diagnosis
