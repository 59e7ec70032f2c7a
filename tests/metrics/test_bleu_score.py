import numpy as np
import pandas as pd
import pytest
import sacrebleu
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from lecture_lib import metrics
from lecture_lib.metrics._bleu_tokens import bleu_tokens
from lecture_lib.metrics.bleu_score import (
    SMOOTHINGS,
    bleu_counts,
    bleu_from_counts,
    sentence_counts,
)

WORDS = ["the", "The", "cat", "sat,", "3.5", "été.", "on"]


def sentences(rng, count, longest=12):
    return [" ".join(rng.choice(WORDS, rng.integers(longest))) for _ in range(count)]


def test_tokens_equal_sacrebleu_13a(rng):
    pieces = [*"ab19.,-'&;<\\/ \n\t\xa0é語٣_", "&amp;", "&quot;", "lt;", "<skipped>", "..", " "]
    for _ in range(3000):
        text = "".join(rng.choice(pieces, rng.integers(14)))
        assert bleu_tokens(text) == Tokenizer13a()(text.rstrip()).split(), repr(text)


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_corpus_bleu_equals_sacrebleu(rng, smoothing):
    for size in [1, 1, 1, 2, 2, 3, 5, 40] * 4:
        hypotheses, first, second = (sentences(rng, size) for _ in range(3))
        ours = metrics.bleu(
            hypotheses, references=zip(first, second, strict=True), smoothing=smoothing
        )
        theirs = sacrebleu.corpus_bleu(hypotheses, [first, second], smooth_method=smoothing)
        assert ours.score == pytest.approx(theirs.score / 100)
        assert ours.precisions == pytest.approx(np.array(theirs.precisions) / 100)
        assert ours.brevity_penalty == pytest.approx(theirs.bp)


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_sentence_bleu_equals_sacrebleu(rng, smoothing):
    for _ in range(150):
        hypothesis, *references = sentences(rng, 3, longest=7)
        ours = metrics.sentence_bleu(hypothesis, references=references, smoothing=smoothing)
        theirs = sacrebleu.sentence_bleu(hypothesis, references, smooth_method=smoothing)
        assert ours.score == pytest.approx(theirs.score / 100)


def test_the_default_smoothing_is_sacrebleus():
    hypotheses, references = ["the cart stops here"], ["the cat stops there"]
    expected = sacrebleu.corpus_bleu(hypotheses, [references]).score / 100
    assert metrics.bleu(hypotheses, references=references).score == pytest.approx(expected)
    assert metrics.bleu(hypotheses, references=references, smoothing="none").score == 0


def test_bulk_counts_equal_the_plain_ones_across_blocks(rng):
    hypotheses = sentences(rng, 2100)
    references = [sentences(rng, rng.integers(1, 4)) for _ in hypotheses]
    plain = [
        sentence_counts(bleu_tokens(hypothesis), [bleu_tokens(text) for text in group])
        for hypothesis, group in zip(hypotheses, references, strict=True)
    ]
    assert bleu_counts(hypotheses, references).tolist() == plain


def test_counts_of_any_shape_are_scored_row_by_row(rng):
    counts = bleu_counts(sentences(rng, 12), sentences(rng, 12))
    one_by_one = [float(bleu_from_counts(row)) for row in counts]
    assert bleu_from_counts(counts.reshape(3, 4, 10)).ravel() == pytest.approx(one_by_one)


def test_a_three_word_corpus_scores_zero_and_a_three_word_sentence_one():
    assert metrics.bleu(["rain fell today"], references=["rain fell today"]).score == 0
    assert metrics.sentence_bleu("rain fell today", references="rain fell today").score == 1


def test_the_penalty_uses_the_closest_reference_not_the_shortest():
    references = [["we crossed", "we crossed the old bridge today"]]
    result = metrics.bleu(["we crossed the old bridge"], references=references)
    assert (result.reference_length, result.score) == (6, pytest.approx(np.exp(-1 / 5)))


def test_clipping_takes_the_most_in_any_one_reference():
    references = [["go go home now stop", "go stop and stop again"]]
    result = metrics.bleu(["go go go stop stop"], references=references)
    assert (result.matches[0], result.totals[0]) == (4, 5)


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@pytest.mark.parametrize("hypothesis", ["red kites circle overhead", ""])
def test_smoothing_gives_nothing_without_a_matching_word(hypothesis, smoothing):
    result = metrics.sentence_bleu(hypothesis, references="we crossed it", smoothing=smoothing)
    assert result.score == 0


def test_a_corpus_of_empty_strings_scores_zero():
    assert metrics.bleu([""], references=[""]).score == 0


def test_references_are_grouped_by_hypothesis():
    hypotheses = ["we crossed the old bridge", "red kites circle overhead"]
    references = ["we crossed the old bridge", "rain fell all night"]
    expected = (5 / 9 * 4 / 7 * 3 / 5 * 2 / 3) ** 0.25
    for given in [references, [[r] for r in references], pd.DataFrame({"text": references})]:
        assert metrics.bleu(hypotheses, references=given).score == pytest.approx(expected)
    with pytest.raises(ValueError, match="hypotheses has 2, references has 1"):
        metrics.bleu(hypotheses, references=[references])


@pytest.mark.parametrize(
    ("hypotheses", "references", "message"),
    [
        ("a b", ["a b"], "Put it in a list"),
        (["a", "b"], "ab", "one entry per hypothesis"),
        ([["a", "b"]], ["a b"], "must hold strings"),
        (["a b"], [[["a", "b"]]], r"references\[0\] must hold strings"),
        (["a b"], [[]], r"references\[0\] is empty"),
        (["a b"], [np.nan], r"references\[0\]"),
        ([], [], "hypotheses is empty"),
    ],
)
def test_misshapen_input_is_refused(hypotheses, references, message):
    with pytest.raises((TypeError, ValueError), match=message):
        metrics.bleu(hypotheses, references=references)
