from itertools import product

import numpy as np
import pytest

from lecture_lib import metrics, significance

TAGS = ["O", "B-NP", "I-NP", "B-VP", "I-VP"]


def conlleval(true, guess):
    """Right, true and found, by that script's method: one pass, with no list of spans."""

    def starts(last, tag):
        return tag[0] == "B" or (tag[0] == "I" and last[2:] != tag[2:])

    def ends(last, tag):
        return last != "O" and (tag[0] in "BO" or last[2:] != tag[2:])

    right = n_true = n_found = 0
    inside, last_a, last_b = False, "O", "O"
    for a, b in zip([*true, "O"], [*guess, "O"], strict=True):
        if inside and ends(last_a, a) and ends(last_b, b):
            right, inside = right + 1, False
        elif ends(last_a, a) != ends(last_b, b) or a[2:] != b[2:]:
            inside = False
        inside |= starts(last_a, a) and starts(last_b, b) and a[2:] == b[2:]
        n_true, n_found = n_true + starts(last_a, a), n_found + starts(last_b, b)
        last_a, last_b = a, b
    return [right, n_true, n_found]


def test_every_pair_of_short_sentences_is_counted_as_conlleval_counts_it():
    pairs = list(product(product(TAGS, repeat=3), repeat=2))
    counts = metrics.span_counts(*zip(*pairs, strict=True))
    assert counts.to_numpy().tolist() == [conlleval(*pair) for pair in pairs]


def test_counts_are_pooled_and_no_span_crosses_into_the_next_sentence():
    true, guess = [["B-NP"], ["I-NP", "B-VP"], []], [["B-NP"], ["B-NP", "I-NP"], []]
    assert metrics.span_f1(true, guess) == 2 * 1 / (3 + 2)
    report = metrics.span_report(true, guess)
    assert report.to_numpy().tolist() == [[0.5, 0.5, 0.5, 2], [0, 0, 0, 1]]


def test_with_no_spans_the_score_is_zero():
    assert metrics.span_f1([["O"]], [["O"]]) == 0
    assert metrics.span_report([["O"]], [["O"]]).empty


@pytest.mark.parametrize(
    ("true", "guess", "cause"),
    [
        ([], [], "empty"),
        (["B-NP"], ["B-NP"], "list of tags"),
        ([["O"]], [["O"], ["O"]], "lengths differ"),
        ([["O"]], [["O", "O"]], r"predicted_tags\[0\] has 2"),
        ([["PERSON"]], [["O"]], "'PERSON'"),
        ([["O"]], [[None]], "None"),
        ([["b-np"]], [["O"]], "capitals"),
        ([["B-NP\n"]], [["B-NP"]], "white space"),
    ],
)
def test_bad_tags_are_refused_with_the_cause(true, guess, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        metrics.span_f1(true, guess)


def test_resampling_the_counts_is_the_same_as_scoring_each_resample():
    rng = np.random.default_rng(0)
    true = [rng.choice(TAGS, n).tolist() for n in rng.integers(5, 20, 40)]
    a, b = ([[t if rng.random() < p else "O" for t in row] for row in true] for p in (0.8, 0.7))
    fast, slow = (
        significance.paired_bootstrap(true, a, b, metric=metric, n_resamples=50)
        for metric in (metrics.span_f1, lambda y, guess: metrics.span_f1(y, guess))
    )
    assert fast.difference == pytest.approx(metrics.span_f1(true, a) - metrics.span_f1(true, b))
    assert fast.interval == pytest.approx(slow.interval)
