"""The fast path, for a metric given by name: a formula over summed counts.

Accuracy, F1, BLEU and perplexity each give every item a row of counts, add the rows up and apply
a formula to the totals. A resample only changes how often each row is added, so thousands of
resamples are one matrix product and no text or label is looked at twice.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from lecture_lib._checks import (
    Floats,
    Ints,
    as_numbers,
    check_choice,
    check_classes,
    check_same_length,
)
from lecture_lib.metrics._labels import paired_labels, positive_position
from lecture_lib.metrics.classification import f1, precision, ratio, recall, scores_from_counts
from lecture_lib.metrics.span_scores import span_counts, span_f1
from lecture_lib.significance.samples import CalledSample, Metric, Sample

Table: TypeAlias = Any  # one row of counts per item: a float array, or a sparse one if wide
Formula: TypeAlias = Callable[[Floats], Floats]  # rows of totals -> a score for each row

_PER_CLASS = ("precision", "recall", "f1")
_RIGHT_AND_WRONG = [[1, 0, 0], [0, 0, 0]], [[0, 0, 1], [0, 1, 0]]  # on a positive, on a negative

METRICS = (
    "accuracy",
    *_PER_CLASS,
    *(f"{average}_{name}" for average in ("macro", "micro", "weighted") for name in _PER_CLASS),
    "bleu",
)
"""The names that ``metric=`` accepts."""


class CountedSample(Sample):
    """A test set as rows of counts.

    Args:
        tables: a table for each system.
        extremes: rows for items as good, and then as bad, as any that the test set might hold.
        outcomes: how each system fared on each item: right or wrong, or its score.
    """

    bounds, on_labels = (0.0, 1.0), True

    def __init__(
        self,
        metric: str,
        groups: Any,
        tables: list[Table],
        formula: Formula,
        extremes: tuple[Any, Any],
        outcomes: list[Any],
    ) -> None:
        super().__init__(metric, tables[0].shape[0], groups)
        # Where one system does well on an unseen item, a second does badly.
        self._unseen = [np.vstack(rows, dtype=float) for rows in (extremes, extremes[::-1])]
        self._formula, self.n_unseen = formula, len(self._unseen[0])
        self.system_of = range(len(tables))
        self.n_mixed = self._count_mixed(outcomes)
        if groups is not None:
            members = (np.ones(self.n_items), (self.unit_of, np.arange(self.n_items)))
            tables = [sparse.csr_array(members) @ table for table in tables]
        examples, self.kind_of = _distinct_rows(tables)
        self.sizes = np.bincount(self.kind_of)
        self._tables = [table[examples] for table in tables]
        self.width = len(self.sizes) + tables[0].shape[1]

    def scores(self, copies: Ints) -> Floats:
        weights = copies.astype(float)
        return np.column_stack([self._formula(weights @ table) for table in self._tables])

    def scores_with(self, copies: Any, extra: Any, unseen: Sequence[int]) -> list[Floats]:
        totals = [copies.astype(float) @ table for table in self._tables]
        systems = [
            (t, self._unseen[system]) for t, system in zip(totals, self.system_of, strict=True)
        ]
        return [
            np.column_stack([self._formula(t + np.outer(extra, rows[i])) for t, rows in systems])
            for i in unseen
        ]

    def swaps(self) -> tuple[Ints, Callable[[Ints], Floats]]:
        a, b = self._tables
        differing = np.flatnonzero(abs(b - a).sum(axis=1))
        change, total_a, total_b = (b - a)[differing], self.sizes @ a, self.sizes @ b

        def scores(swapped: Ints) -> Floats:
            moved = swapped.astype(float) @ change
            return np.column_stack([self._formula(total_a + moved), self._formula(total_b - moved)])

        return self.sizes[differing], scores


def of_predictions(metric: Metric, positive: object, groups: Any, **named: Any) -> Sample:
    """A sample from the truth (the first named argument) and each system's predictions."""
    if callable(metric):
        if positive not in (None, 1):
            raise ValueError(
                "positive= is for metrics given by name. Give it to your function instead, as in "
                f"metric=functools.partial(metrics.f1, positive={positive!r})."
            )
        if isinstance(metric, partial) and _is_micro_over_labels(metric):
            return _count_chosen(metric, groups, **named)
        if metric is span_f1:
            return _count_spans(groups, *named.values())
        return CalledSample(metric, groups, **named)
    check_choice(metric, "metric", METRICS)
    if metric == "bleu":
        return _count_ngrams(groups, *named.values())
    average, _, name = metric.rpartition("_")
    if metric == "accuracy" or average == "micro":  # with one label per item they are the same
        return _count_right(metric, groups, _marked(**named))
    labels, (truth, *guesses) = paired_labels(**named)
    formula = partial(_class_average, name=name, weighted=average == "weighted")
    if average:
        check_classes(labels, len(truth))
        return _count_classes(metric, groups, truth, guesses, len(labels), formula)
    advice = f'Choose metric="macro_{name}", "weighted_{name}" or "accuracy".'
    chosen = positive_position(labels, positive, if_many=advice)
    real, flags = truth == chosen, [guess == chosen for guess in guesses]
    tables = [_columns(real & flag, ~real & flag, real & ~flag) for flag in flags]
    outcomes = [flag == real for flag in flags]
    return CountedSample(metric, groups, tables, formula, _RIGHT_AND_WRONG, outcomes)


def _is_micro_over_labels(metric: "partial[Any]") -> bool:
    """As in ``partial(metrics.f1, average="micro", labels=[...])``, which leaves out "O"."""
    is_ours = metric.func in (precision, recall, f1) and not metric.args
    has_labels = metric.keywords.get("labels") is not None and len(metric.keywords) == 2
    return is_ours and has_labels and metric.keywords.get("average") == "micro"


def _count_chosen(metric: "partial[Any]", groups: Any, **named: Any) -> Sample:
    labels, (truth, *guesses) = paired_labels(**named)
    metric(labels[truth], labels[guesses[0]])  # it refuses labels of the wrong kind
    wanted, name = pd.Index(labels).isin(list(metric.keywords["labels"])), metric.func.__name__
    real, right = wanted[truth], [guess == truth for guess in guesses]
    pairs = list(zip(guesses, right, strict=True))
    tables = [_columns(real & ok, wanted[guess] & ~ok, real & ~ok) for guess, ok in pairs]
    formula = partial(_class_average, name=name, weighted=False)
    return CountedSample(name, groups, tables, formula, _RIGHT_AND_WRONG, right)


def of_scores(metric: str, lengths: Any, groups: Any, runs_of_a: int = 1, **named: Any) -> Sample:
    """A sample from each run's score on each item, for a mean or a perplexity. A's come first."""
    check_choice(metric, "metric", ("mean", "perplexity"))
    scores = {name: as_numbers(values, name, ndim=1) for name, values in named.items()}
    check_same_length(**scores)
    if metric == "perplexity":
        _check_log_probabilities(scores, lengths)
    outcomes = list(scores.values())
    if lengths is None and np.isin(outcomes, (0, 1)).all():
        return _count_right(metric, groups, outcomes)
    lengths = (
        np.ones_like(outcomes[0]) if lengths is None else as_numbers(lengths, "lengths", ndim=1)
    )
    check_same_length(**scores, lengths=lengths)
    if lengths.min() <= 0:
        raise ValueError(f"lengths must be above 0, but holds {lengths.min():g}. Drop empty items.")
    tables = [_columns(values, lengths) for values in outcomes]
    formula, least = (_mean, -math.inf) if metric == "mean" else (_perplexity, 1.0)
    means = [np.mean(runs, axis=0) for runs in (tables[:runs_of_a], tables[runs_of_a:]) if runs]
    sample = CountedSample(metric, groups, tables, formula, _extreme_scores(means), outcomes)
    sample.bounds, sample.on_labels = (least, math.inf), False
    return sample


def _marked(**named: Any) -> list[Any]:
    _, (truth, *guesses) = paired_labels(**named)
    return [guess == truth for guess in guesses]


def _count_right(metric: str, groups: Any, right: list[Any]) -> Sample:
    tables = [_columns(marks, np.ones(len(marks))) for marks in right]
    sample = CountedSample(metric, groups, tables, _mean, ([1, 1], [0, 1]), right)
    sample.is_share = True
    return sample


def _count_classes(
    metric: str, groups: Any, truth: Ints, guesses: list[Ints], k: int, formula: Formula
) -> Sample:
    tables = [_class_outcomes(truth, guess, k) for guess in guesses]
    sizes = np.bincount(truth, minlength=k)
    rarest = np.argsort(sizes, kind="stable")[np.sort(sizes) > 0][:20]  # these move a score most
    right, wrong = (_class_outcomes(rarest, g, k).toarray() for g in (rarest, np.roll(rarest, 1)))
    wrong[:, k : 2 * k] *= len(rarest) > 1
    wrong[:, :k], wrong[:, 2 * k :] = 0, right[:, :k]
    outcomes = [guess == truth for guess in guesses]
    sample = CountedSample(metric, groups, tables, formula, (right, wrong), outcomes)
    if metric.startswith("macro"):
        # Classes seen once betray others never seen: Chao's estimate, or two each if that is more.
        once, twice = np.sum(sizes == 1), np.sum(sizes == 2)
        never = max(2 * once, once * (once + 1) / (2 * (twice + 1)))
        sample.missed = float((never + np.sum(sizes == 0)) / (never + k))
    return sample


def _extreme_scores(tables: list[Floats]) -> tuple[Floats, Floats]:
    """A score has no known limit, so the most extreme items stand in for the unseen ones."""
    if len(tables) == 2 and (gaps := np.abs(tables[0] - tables[1])[:, 0]).any():
        return tables[0][gaps.argmax()], tables[1][gaps.argmax()]
    scores, lengths = tables[0].T
    surplus = scores - lengths * scores.sum() / lengths.sum()
    return tables[0][surplus.argmax()], tables[0][surplus.argmin()]


def _check_log_probabilities(scores: dict[str, Floats], lengths: Any) -> None:
    if lengths is None:
        raise ValueError(
            "A perplexity needs lengths=, the number of tokens predicted in each item."
        )
    for name, values in scores.items():
        if values.max() > 1e-6:
            raise ValueError(
                f"{name} holds {values.max():g}, but a log-probability is never above 0. "
                "Pass the natural log of each item's probability."
            )


def _count_ngrams(groups: Any, references: Any, *outputs: Any) -> Sample:
    from lecture_lib.metrics.bleu_score import ORDER, bleu_counts, bleu_from_counts

    tables = [bleu_counts(output, references).astype(float) for output in outputs]
    length = tables[0][:, 1].mean()
    grams = np.maximum(length - np.arange(ORDER), 0)
    perfect, hopeless = ([length, length, *matches, *grams] for matches in (grams, 0 * grams))
    outcomes = list(map(bleu_from_counts, tables))
    sample = CountedSample("bleu", groups, tables, bleu_from_counts, (perfect, hopeless), outcomes)
    sample.on_labels = False
    return sample


def _count_spans(groups: Any, true_tags: Any, *outputs: Any) -> Sample:
    counts = [span_counts(true_tags, output).to_numpy().T for output in outputs]
    tables = [_columns(right, found - right, true - right) for right, true, found in counts]
    usual = max(counts[0][1].mean(), 1)  # the spans in a sentence
    formula = partial(_class_average, name="f1", weighted=False)
    outcomes = [table[:, 1:].sum(axis=1) == 0 for table in tables]
    extremes = [usual, 0, 0], [0, usual, usual]
    return CountedSample("span_f1", groups, tables, formula, extremes, outcomes)


def _columns(*columns: Any) -> Floats:
    return np.array(columns, dtype=float).T


def _class_outcomes(truth: Ints, guess: Ints, k: int) -> Table:
    """k columns of true positives, then k of false positives, then k of false negatives."""
    right, wrong = np.flatnonzero(truth == guess), np.flatnonzero(truth != guess)
    rows = np.concatenate([right, wrong, wrong])
    columns = np.concatenate([truth[right], k + guess[wrong], 2 * k + truth[wrong]])
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(truth), 3 * k))


def _mean(totals: Floats) -> Floats:
    """The summed scores over the summed lengths."""
    return totals[:, 0] / totals[:, 1]


def _perplexity(totals: Floats) -> Floats:
    return np.exp(-_mean(totals))


def _class_average(totals: Floats, *, name: str, weighted: bool) -> Floats:
    """As in ``metrics.f1``, a class that is neither true nor predicted anywhere is left out."""
    tp, fp, fn = np.split(totals, 3, axis=1)
    weights = tp + fn if weighted else tp + fp + fn > 0
    scores = scores_from_counts(tp, fp, fn)[name]
    return ratio((weights * scores).sum(axis=1), weights.sum(axis=1))


def _distinct_rows(tables: list[Table]) -> tuple[Ints, Ints]:
    """Reading the tables side by side: one position for each distinct row, and each row's kind."""
    keys, n_keys = np.zeros(tables[0].shape[0], dtype=np.int64), 1
    for table in tables:
        for column in [_row_keys(table)] if sparse.issparse(table) else table.T:
            codes, n_codes = _numbered(column)
            if n_keys * n_codes >= 2**63:  # one more digit would overflow
                keys, n_keys = _numbered(keys)
            keys, n_keys = keys * n_codes + codes, n_keys * n_codes
    kind_of = pd.factorize(keys)[0]
    examples = np.empty(kind_of.max() + 1, dtype=np.int64)
    examples[kind_of] = np.arange(len(kind_of))
    return examples, kind_of


def _numbered(column: NDArray[Any]) -> tuple[NDArray[Any], int]:
    """Whole numbers, equal only for equal entries, and a number that they are all below."""
    if column.dtype.kind == "f" and ((ones := column == 1) | (column == 0)).all():
        return ones, 2
    codes, values = pd.factorize(column)
    return codes, len(values)


def _row_keys(table: Table) -> NDArray[Any]:
    """Each sparse row as bytes, equal only for equal rows."""
    table.sort_indices()
    entries = np.column_stack([table.indices, table.data])
    data, ends = entries.tobytes(), (table.indptr.astype(np.int64) * 2 * entries.itemsize).tolist()
    return np.array([data[start:end] for start, end in itertools.pairwise(ends)], dtype=object)
