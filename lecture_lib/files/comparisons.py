"""Compare two systems whose outputs are columns of a table, and say what follows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib import metrics, significance
from lecture_lib._checks import Bools, Labels, check_choice
from lecture_lib.files._notices import Notify, counted, listed, quoted, warn
from lecture_lib.files._numbers import as_number
from lecture_lib.files.columns import (
    find_column,
    label_columns,
    label_key,
    number_column,
    text_column,
)
from lecture_lib.metrics.rouge_score import rouge_scores
from lecture_lib.significance.results import Comparison

_ONE_CLASS = ("precision", "recall", "f1")
_ON_LABELS = (*(name for name in significance.METRICS if name != "bleu"), "cohen_kappa")
_ON_SCORES = ("roc_auc", "average_precision", "log_loss")
_ON_RATINGS = ("pearson", "spearman", "kendall")
_ON_TEXTS = ("bleu", "rouge1", "rouge2", "rougeL", "rougeLsum", "meteor", "bertscore", "moverscore")
METRICS = (*_ON_LABELS, *_ON_SCORES, *_ON_RATINGS, *_ON_TEXTS, "mean")
_TESTS: dict[str, tuple[Callable[..., Comparison], Callable[..., Comparison]]] = {
    "auto": (significance.compare, significance.compare_scores),
    "bootstrap": (significance.paired_bootstrap, significance.paired_bootstrap_scores),
    "permutation": (significance.paired_permutation, significance.paired_permutation_scores),
}


def compare_columns(
    table: pd.DataFrame,
    *,
    gold: str | Sequence[str] = (),
    a: str | Sequence[str],
    b: str | Sequence[str],
    metric: str = "accuracy",
    positive: object = None,
    groups: str | None = None,
    test: str = "auto",
    exact_labels: bool = False,
    on_notice: Notify = warn,
    **options: Any,
) -> Comparison:
    """A paired test of the columns ``a`` and ``b`` against ``gold``: what ``lecture compare`` runs.

    Args:
        gold: the right answers. A text metric takes several columns of references. For "mean"
            there is none: ``a`` and ``b`` already hold a score for each row.
        a: one system's column; or several, one for each run, so that the luck of training counts.
        b: the same for the other system.
        metric: a name in ``significance.METRICS``; "cohen_kappa"; on columns of scores,
            "roc_auc", "average_precision", "log_loss", "pearson", "spearman" or "kendall"; on
            texts, "rouge1", "rouge2", "rougeL", "rougeLsum", "meteor", "bertscore" or
            "moverscore", each averaged over the rows; or "mean".
        positive: the label that a two-class metric is about. By default 1, or true.
        groups: a column that names each row's document or author, to resample whole groups.
        test: "auto" for ``significance.compare``; or "bootstrap" or "permutation".
        exact_labels: count a label as wrong if its letter case or a full stop is not the gold's.
        options: ``alternative``, ``confidence``, ``n_resamples`` and ``seed``, as in
            ``significance.compare``. A metric that is recomputed in full draws 1,000 resamples.

    >>> table = pd.DataFrame({"Gold": [1, 0, 1, 1], "new": [1.0, 0, 1, 0], "old": [0, 1, 1, 0]})
    >>> compare_columns(table, gold="gold", a="new", b="old").difference
    0.5
    """
    metric = next((name for name in METRICS if name.lower() == str(metric).lower()), metric)
    check_choice(metric, "metric", METRICS)
    check_choice(test, "test", _TESTS)
    golds, runs_a, runs_b = (_find_columns(table, names) for names in (gold, a, b))
    systems = [*runs_a, *runs_b]
    _check_roles(metric, golds, positive)
    _check_runs(test, a=runs_a, b=runs_b)
    if groups is not None:
        (options["groups"],) = label_columns(table, groups, exact=True, on_notice=on_notice)
    labels = partial(label_columns, table, exact=exact_labels, on_notice=on_notice)
    columns: list[Any]
    if metric in _ON_TEXTS:
        columns = _text_inputs(table, golds, systems, metric, on_notice)
    elif metric in _ON_LABELS:
        columns = labels(*golds, *systems)
        for name, guesses in zip(systems, columns[1:], strict=True):
            _check_overlap(columns[0], guesses, name, on_notice)
        if metric in _ONE_CLASS:
            is_positive = _positive_rows(np.concatenate(columns), positive, metric)
            columns = np.split(is_positive, len(columns))
        elif metric == "cohen_kappa":  # as numbers, since to kappa "NA" is a missing rating
            columns = np.split(pd.factorize(np.concatenate(columns))[0], len(columns))
    elif metric in _ON_SCORES:
        truth = _positive_rows(labels(*golds)[0], positive, metric)
        columns = [truth, *(number_column(table, name) for name in systems)]
        if metric == "log_loss":
            columns = [_losses(truth, *pair) for pair in zip(columns[1:], systems, strict=True)]
    else:
        columns = [number_column(table, name) for name in (*golds, *systems)]
    outputs = iter(columns[-len(systems) :])
    sides = [
        {name: next(outputs) for name in runs} if len(runs) > 1 else next(outputs)
        for runs in (runs_a, runs_b)
    ]
    inputs = [*columns[: -len(systems)], *sides]
    return replace(_paired_test(test, metric, inputs, options), metric=metric)


def conclusion(result: Comparison, *, a: str = "A", b: str = "B") -> str:
    """One plain sentence on what a comparison does and does not show.

    >>> conclusion(significance.compare([1] * 60, [1] * 60, [1, 0] * 30))
    'A is better than B on accuracy, by more than the luck of the test set would easily explain.'
    """
    several = bool(result.runs_a or result.runs_b)
    if result.n_differing == 0:
        return f"{a} and {b} score alike on every item, so this test set cannot separate them."
    if result.p_value > round(1 - result.confidence, 12):
        claim = {
            "two-sided": f"{a} and {b} differ",
            "greater": f"{a} is higher than {b}",
            "less": f"{a} is lower than {b}",
        }[result.alternative]
        evidence = "This test set and these runs do" if several else "This test set does"
        return (
            f"{evidence} not show that {claim} on {result.metric}, nor that they are "
            "equal: any gap within the interval remains plausible."
        )
    first, second = (a, b) if result.difference > 0 else (b, a)
    if result.metric in ("log_loss", "perplexity"):
        first, second = second, first
    # Only the caller knows whether more of an unnamed score is a good thing.
    is_known = result.metric in (*METRICS, "perplexity") and result.metric != "mean"
    return (
        f"{first} is {'better' if is_known else 'higher'} than {second} on {result.metric}, "
        f"by more than the luck of the test set{' and of training' * several} would easily explain."
    )


def _paired_test(test: str, metric: str, columns: list[Any], options: dict[str, Any]) -> Comparison:
    """Two columns are a score for each row; three are the truth and two systems' outputs."""
    run, on_scores = _TESTS[test]
    if len(columns) == 2:
        return on_scores(*columns, **options)
    if metric in significance.METRICS:
        return run(*columns, metric=metric, **options)
    return run(*columns, metric=getattr(metrics, metric), **{"n_resamples": 1000, **options})


def _find_columns(table: pd.DataFrame, names: Any) -> list[str]:
    several = pd.api.types.is_list_like(names)
    return [find_column(table, name) for name in (names if several else [names])]


def _check_runs(test: str, **systems: list[str]) -> None:
    for system, runs in systems.items():
        if not runs:
            raise ValueError(f"{system} names no column. Name one for each run of the system.")
        if len(set(runs)) < len(runs):
            raise ValueError(f"{system} names a column twice: {listed(runs)}. Name each run once.")
        if len(runs) > 1 and test != "auto":
            raise ValueError(
                f"The {test} test takes one column for each system, but {system} has "
                f"{listed(runs)}. For several runs, leave the test as auto."
            )


def _check_roles(metric: str, golds: list[str], positive: object) -> None:
    if metric == "mean" and golds:
        raise ValueError("The metric mean averages two columns of scores. Name no gold column.")
    if metric != "mean" and not golds:
        raise ValueError(f"The metric {metric} needs a gold column, which holds the right answers.")
    if len(golds) > 1 and metric not in _ON_TEXTS:
        raise ValueError(f"The metric {metric} takes one gold column, but got {listed(golds)}.")
    if positive is not None and metric not in (*_ONE_CLASS, *_ON_SCORES):
        raise ValueError(
            f"The metric {metric} has no positive label. Leave it out, or choose f1 or roc_auc."
        )


def _check_overlap(truth: Labels, guesses: Labels, name: str, notify: Notify) -> None:
    """A label that is never right is more often a slip in the file than a real prediction."""
    known = dict.fromkeys(truth.tolist())
    strays = [guess for guess in guesses.tolist() if guess not in known]
    distinct = dict.fromkeys(strays)
    if len(distinct) > 2 and all((as_number(str(stray)) or 0) % 1 for stray in distinct):
        raise ValueError(
            f"Column {quoted(name)} holds scores ({listed(distinct, most=3)}), not labels. "
            "Choose a metric for scores, such as roc_auc or pearson."
        )
    if len(strays) == len(guesses) and len(known) > 1:
        raise ValueError(
            f"Column {quoted(name)} ({listed(distinct, most=3)}) has no label in common with the "
            f"gold column ({listed(known, most=3)}). Use the same labels in both; or, for "
            "texts, choose a metric such as bleu."
        )
    if strays:
        notify(
            f"Column {quoted(name)} has {listed(distinct, most=4)}, which the gold column never "
            f"has. Counted as wrong: {counted(len(strays), 'row')}."
        )


def _positive_rows(labels: Labels, positive: object, metric: str) -> Bools:
    """Which rows have the positive label. A named one stands against all the others."""
    known = list(dict.fromkeys(labels.tolist()))
    if positive is None:
        if not {label_key(str(label)) for label in known} <= {"0", "-1", "1", "false", "true"}:
            other = f", or choose macro_{metric}" if metric in _ONE_CLASS else ""
            raise ValueError(
                f"The metric {metric} is about one class. Name the positive label from "
                f"{listed(known)}{other}."
            )
        positive = 1
    key = label_key(str(positive))
    keys = ("1", "true") if key in ("1", "true") else (key,)
    matches = [label for label in known if str(label) == str(positive)] or [
        label for label in known if label_key(str(label)) in keys
    ]
    if len(matches) > 1:
        raise ValueError(f"The positive label could be any of {listed(matches)}. Spell it exactly.")
    if not matches:
        raise ValueError(f"The positive label {quoted(positive)} is not one of {listed(known)}.")
    rows: Bools = labels == matches[0]
    return rows


def _losses(truth: Bools, probabilities: Any, name: str) -> Any:
    of_truth = np.where(truth, probabilities, 1 - probabilities)
    if (wrong := (of_truth <= 0) | (of_truth > 1)).any():
        raise ValueError(
            f"Column {quoted(name)} has {probabilities[wrong][0]:g} in data row "
            f"{wrong.argmax() + 1}. Log loss needs probabilities from 0 to 1, and is infinite if "
            "the truth gets 0. Clip them, or choose roc_auc."
        )
    return -np.log(of_truth)


def _text_inputs(
    table: pd.DataFrame, golds: list[str], systems: list[str], metric: str, notify: Notify
) -> list[Any]:
    """For BLEU, the references and the outputs; otherwise each row's best score over references."""
    rows = zip(*(text_column(table, name) for name in golds), strict=True)
    references = [[text for text in row if text] for row in rows]
    if not all(references):
        raise ValueError(
            f"Data row {references.index([]) + 1} has no reference in {listed(golds)}. "
            "Fill it in or delete the row."
        )
    outputs = [text_column(table, name) for name in systems]
    for name, texts in zip(systems, outputs, strict=True):
        if empty := texts.count(""):
            notify(
                f"Column {quoted(name)} is empty in {counted(empty, 'row')}: scored as no words."
            )
    if metric == "bleu":
        return [references, *outputs]
    score = _text_metric(metric)
    return [
        [
            max(score(text, ref) for ref in refs)
            for text, refs in zip(texts, references, strict=True)
        ]
        for texts in outputs
    ]


def _text_metric(metric: str) -> Callable[[str, str], float]:
    if metric.startswith("rouge"):
        return lambda text, reference: rouge_scores(text, reference, [metric])[metric].f1
    if metric == "meteor":
        return lambda text, reference: metrics.meteor(text, reference=reference).score
    from lecture_lib.datasets.encoder import encoder

    model = encoder()
    if metric == "bertscore":
        return lambda text, ref: metrics.bertscore(text, reference=ref, encoder=model).f1
    return lambda text, ref: metrics.moverscore(text, reference=ref, encoder=model).score
