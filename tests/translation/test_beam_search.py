from itertools import product

import numpy as np
import pytest

from lecture_lib import translation
from lecture_lib.probability import softmax

END, START = 0, 3


def tables(seed):
    """For each of 4 searches, log P(next | the last two words), with one word ruled out."""
    scores = np.random.default_rng(seed).normal(scale=1.5, size=(4, 4, 4, 3))
    log_p = np.log(softmax(scores.reshape(-1, 3))).reshape(scores.shape)
    log_p[:, :, 1, 1] = -np.inf
    return log_p


def search(log_p, width, max_length=4):
    def step(last, before):
        return log_p[np.arange(len(log_p))[:, None], before, last], last

    options = {"start": START, "end": END, "width": width, "max_length": max_length}
    *_, beam = translation.beam_search(step, np.full(len(log_p), START), **options)
    return [
        {tuple(path[path != END].tolist()): p for path, p in zip(*row, strict=True) if p > -np.inf}
        for row in zip(*beam, strict=True)
    ]


def every_sentence(table, max_length=4):
    found = {}
    for words in (w for n in range(max_length + 1) for w in product([1, 2], repeat=n)):
        ids = [START, START, *words, END]
        found[words] = sum(table[tuple(ids[n : n + 3])] for n in range(len(words) + 1))
    return {words: p for words, p in sorted(found.items(), key=lambda x: -x[1]) if p > -np.inf}


@pytest.mark.parametrize("seed", range(5))
def test_a_beam_with_room_for_everything_is_exhaustive_search(seed):
    log_p = tables(seed)
    for found, table in zip(search(log_p, 31), log_p, strict=True):
        assert found == pytest.approx(every_sentence(table))
        assert list(found.values()) == sorted(found.values(), reverse=True)


@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_narrow_beam_gives_true_scores_and_searches_do_not_disturb_each_other(width):
    log_p = tables(0)
    for found, table in zip(search(log_p, width), log_p, strict=True):
        assert len(found) == width
        assert found == pytest.approx({words: every_sentence(table)[words] for words in found})
        assert [found] == search(table[None], width)


def test_a_width_of_one_is_greedy_and_sometimes_misses_the_best():
    log_p, missed = np.concatenate([tables(seed) for seed in range(5)]), 0
    for found, table in zip(search(log_p, 1), log_p, strict=True):
        ids = [START, START]
        while len(ids) < 6 and (word := table[ids[-2], ids[-1]].argmax()) != END:
            ids.append(word)
        assert list(found) == [tuple(ids[2:])]
        missed += tuple(ids[2:]) != next(iter(every_sentence(table)))
    assert missed > 0


def test_with_no_room_for_words_only_the_empty_sentence_is_found():
    log_p = tables(0)[:1]
    assert search(log_p, 5, max_length=0) == [{(): log_p[0, START, START, END]}]
