"""Metrics and significance tests, beside scikit-learn, SciPy and sacreBLEU."""

from typing import Any

import numpy as np

from benchmarks import inputs
from benchmarks.races import Race, Races, agree, release
from lecture_lib import metrics, significance
from lecture_lib.metrics._bleu_tokens import _split_punctuation


def auc() -> Races:
    from sklearn.metrics import roc_auc_score

    labels, scores = inputs.scored_items(1_000_000)
    yield Race(
        "ROC AUC, 1M scores",
        release("scikit-learn"),
        lambda: metrics.roc_auc(labels, scores),
        lambda: roc_auc_score(labels, scores),
        agree,
    )


def macro_f1() -> Races:
    from sklearn.metrics import f1_score

    truth, guess, _ = inputs.predictions(1_000_000, 20)
    yield Race(
        "Macro F1, 1M labels, 20 classes",
        release("scikit-learn"),
        lambda: metrics.f1(truth, guess, average="macro"),
        lambda: f1_score(truth, guess, average="macro"),
        agree,
    )


def bootstrap() -> Races:
    from scipy import stats

    truth, a, b = inputs.predictions(10_000, 2)

    def theirs() -> Any:
        return stats.bootstrap(
            (a == truth, b == truth),
            lambda a, b, axis: a.mean(axis) - b.mean(axis),
            paired=True,
            n_resamples=10_000,
            batch=500,
            method="percentile",
            random_state=np.random.default_rng(0),
        ).confidence_interval

    yield Race(
        "Paired bootstrap of accuracy, 10,000 items × 10,000 resamples",
        release("scipy"),
        lambda: significance.paired_bootstrap(truth, a, b).interval,
        theirs,
        lambda ours, theirs: agree(ours, theirs, within=6e-4),  # the interval is 0.017 wide
    )


def bleu_bootstrap() -> Races:
    from sacrebleu.metrics.bleu import BLEU
    from sacrebleu.significance import PairedTest

    references, a, b = inputs.translations(2000)

    def ours() -> significance.Comparison:
        _split_punctuation.cache_clear()
        return significance.paired_bootstrap(references, a, b, metric="bleu", n_resamples=1000)

    def theirs() -> Any:
        metric = {"BLEU": BLEU(references=[references], force=True)}
        return PairedTest([("a", a), ("b", b)], metric, None, test_type="bs", n_samples=1000)()[1]

    def check(ours: significance.Comparison, theirs: Any) -> None:
        agree([ours.score_a, ours.score_b], [result.score / 100 for result in theirs["BLEU"]])
        # sacreBLEU's p is defined differently, and its intervals are for one system at a time.
        low, high = significance.bootstrap_interval(references, b, metric="bleu").interval
        agree((high - low) / 2 / (theirs["BLEU"][1].ci / 100), 1, within=0.15)

    work = "Paired bootstrap of BLEU, 2,000 sentences × 1,000 resamples"
    yield Race(work, release("sacrebleu"), ours, theirs, check)
