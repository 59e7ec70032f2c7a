import pytest
import sacrebleu

from lecture_lib.significance import paired_bootstrap, paired_permutation

REFERENCES = [
    "we crossed the old stone bridge",
    "rain fell all night",
    "red kites circle over the town",
]
A = ["we crossed the old bridge", "rain fell all night long", "red kites circle over town"]
B = ["we went over the old bridge", "it rained all night", "red kites circle over the hill"]


def corpus_bleu(references, hypotheses):
    return sacrebleu.corpus_bleu(list(hypotheses), [list(references)]).score / 100


@pytest.mark.parametrize("test", [paired_bootstrap, paired_permutation])
def test_identical_translations_give_p_of_one(test):
    result = test(REFERENCES, A, A, metric="bleu", n_resamples=999)
    assert (result.p_value, result.difference) == (1, 0)


def test_resampling_counts_is_the_same_as_running_sacrebleu_on_each_resample():
    named, called = (
        paired_permutation(REFERENCES, A, B, metric=metric, n_resamples=100)
        for metric in ("bleu", corpus_bleu)
    )
    assert named.difference == pytest.approx(
        corpus_bleu(REFERENCES, A) - corpus_bleu(REFERENCES, B)
    )
    assert named.p_value == called.p_value
    longer = [[text + " so" * n for n in range(5) for text in side] for side in (REFERENCES, A, B)]
    named, called = (
        paired_bootstrap(*longer, metric=metric, n_resamples=50) for metric in ("bleu", corpus_bleu)
    )
    assert named.resampled == pytest.approx(called.resampled)


def test_a_missing_translation_is_refused():
    with pytest.raises(ValueError, match="2"):
        paired_bootstrap(REFERENCES, A, B[:2], metric="bleu")
