"""Time and memory at the usual size and at ten times that."""

import tempfile
import tracemalloc
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from benchmarks import inputs
from benchmarks.tables import Table, duration, figures, megabytes, verdict
from benchmarks.timing import Stopwatch
from lecture_lib import classify, datasets, files, lm, metrics, significance, text

Work: TypeAlias = Callable[[], object]

_MOST_TIME, _MOST_MEMORY = 20, 12  # growth; sorting and cache misses make time a little steeper


def _count_ngrams(times: int, _: Path) -> Work:
    """Each copy of the plays has its words renamed among themselves, so its n-grams are new."""
    rng, plays = np.random.default_rng(0), datasets.shakespeare().train
    words = sorted({word for tokens in plays for word in tokens})
    sentences = []
    for _copy in range(times):
        renamed = dict(zip(words, rng.permutation(words).tolist(), strict=True))
        sentences += [[renamed[word] for word in tokens] for tokens in plays]
    return partial(lm.NGramModel(3, smoothing=lm.KneserNey(0.75)).fit, sentences)


def _rated(times: int) -> pd.DataFrame:
    return pd.concat([datasets.sentiment().train[["text", "label"]]] * times)


def _count_words(times: int, _: Path) -> Work:
    return partial(text.BagOfWords().fit_transform, _rated(times).text)


def _fit(times: int, _: Path) -> Work:
    rated = _rated(times)
    X = text.BagOfWords(min_count=2 * times, weighting="tfidf").fit_transform(rated.text)
    return partial(classify.LogisticRegression(l2=1e-5).fit, X, rated.label)


def _read_table(times: int, folder: Path) -> Work:
    _rated(times).to_csv(folder / "rated.csv", index=False)
    return partial(files.read_table, folder / "rated.csv")


def _bootstrap_scores(items: int, resamples: int) -> Work:
    a, b = np.random.default_rng(0).random((2, items))
    return partial(significance.paired_bootstrap_scores, a, b, n_resamples=resamples)


ROWS: dict[str, tuple[str, Callable[[int, Path], Work]]] = {
    "ngrams": ("Kneser-Ney trigram, Shakespeare", _count_ngrams),
    "words": ("Bag of words, rated sentences", _count_words),
    "fit": ("Logistic regression, rated sentences", _fit),
    "table": ("Reading a CSV file, rated sentences", _read_table),
    "curve": (
        "ROC AUC, 1M scores",
        lambda times, _: partial(metrics.roc_auc, *inputs.scored_items(times * 10**6)),
    ),
    "labels": (
        "Macro F1, 1M labels",
        lambda times, _: partial(
            metrics.f1, *inputs.predictions(times * 10**6, 20)[:2], average="macro"
        ),
    ),
    "outcomes": (
        "Bootstrap of accuracy, 10,000 items",
        lambda times, _: partial(
            significance.paired_bootstrap, *inputs.predictions(times * 10**4, 2)
        ),
    ),
    "items": (
        "Bootstrap of 2,000 real scores: more items",
        lambda times, _: _bootstrap_scores(times * 2000, 10_000),
    ),
    "resamples": (
        "The same: more than 10,000 resamples",
        lambda times, _: _bootstrap_scores(2000, times * 10_000),
    ),
    "sentences": (
        "Bootstrap of BLEU, 2,000 sentences",
        lambda times, _: partial(
            significance.paired_bootstrap,
            *inputs.translations(times * 2000),
            metric="bleu",
            n_resamples=1000,
        ),
    ),
}


def tenfold(names: Iterable[str], watch: Stopwatch) -> Table:
    """How much longer, and how much more memory, ten times the input takes."""
    target = f"At most {_MOST_TIME}× and {_MOST_MEMORY}×"
    table = Table(["Usual size", "Time", "At 10×", "Growth", "Memory", "At 10×", "Growth", target])
    for name in names:
        label, prepare = ROWS[name]
        with tempfile.TemporaryDirectory() as folder:
            usual, large = (_cost(prepare(times, Path(folder)), watch) for times in (1, 10))
        slower, bigger = large[0] / usual[0], large[1] / usual[1]
        times = [duration(usual[0]), duration(large[0]), f"{figures(slower)}×"]
        sizes = [megabytes(usual[1]), megabytes(large[1]), f"{figures(bigger)}×"]
        met = slower <= _MOST_TIME and bigger <= _MOST_MEMORY
        table.rows.append([label, *times, *sizes, verdict(met)])
    return table


def _cost(work: Work, watch: Stopwatch) -> tuple[float, int]:
    """Seconds, and the most bytes held at once. Tracing is slow, so it has a run of its own."""
    seconds, _ = watch.median(work)
    tracemalloc.start()
    try:
        work()
        return seconds, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
