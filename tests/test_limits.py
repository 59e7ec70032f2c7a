"""What would use up the memory, never end, or pair things at random is refused."""

import numpy as np
import pandas as pd
import pytest

from lecture_lib import classify, files, lm, metrics, significance, text

IDS = np.arange(100_000)
COLUMN = np.ones((len(IDS), 1))
TEXTS = ["so good", "so bad"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: classify.NaiveBayes().fit(COLUMN, IDS),
        lambda: classify.LogisticRegression().fit(COLUMN, IDS),
        lambda: classify.OneVsAll().fit(COLUMN, IDS),
        lambda: classify.MLP().fit(COLUMN, IDS),
        lambda: classify.SentenceCNN().fit(["a"] * 3000, IDS[:3000]),
        lambda: classify.Tagger().fit([["a"] * 3000], [[*map(str, range(3000))]]),
        lambda: metrics.confusion_matrix(IDS, IDS),
        lambda: significance.compare(IDS, IDS, IDS, metric="macro_f1"),
    ],
)
def test_ids_are_not_taken_for_labels(call):
    with pytest.raises(ValueError, match="look like ids"):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: text.BagOfWords(ngrams=10**6).fit(TEXTS),
        lambda: lm.NGramModel(10**5),
        lambda: lm.FeedForwardLM(window=10**6),
        lambda: lm.RecurrentLM(size=10**5).fit([["a"]]),
        lambda: classify.MLP(hidden=10**9).fit(np.eye(2), [0, 1]),
        lambda: metrics.rouge("a", reference="a", ngrams=2000),
        lambda: metrics.correlation(range(20), range(20), n_resamples=10**9),
        lambda: significance.interval([1], [1], n_resamples=10**9),
    ],
)
def test_a_size_past_the_limit_is_refused(call):
    with pytest.raises(ValueError, match=r"at most|the limit is"):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: classify.TextClassifier(text.BagOfWords(), classify.NaiveBayes()).fit(
            set(TEXTS), [0, 1]
        ),
        lambda: classify.SentenceCNN().fit(set(TEXTS), [0, 1]),
        lambda: classify.Tagger().fit({("a",), ("b",)}, [["A"], ["B"]]),
        lambda: metrics.bleu(set(TEXTS), references=TEXTS),
        lambda: text.BM25().fit(set(TEXTS)),
        lambda: text.ngrams(set(TEXTS), 2),
    ],
)
def test_a_set_is_not_paired_with_a_list(call):
    with pytest.raises(TypeError, match="no order"):
        call()


def test_a_table_wider_than_excel_is_no_workbook(tmp_path):
    with pytest.raises(ValueError, match="16,384 columns"):
        files.write_table(pd.DataFrame(np.zeros((1, 16_385))), tmp_path / "wide.xlsx")
