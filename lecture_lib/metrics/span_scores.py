"""Scores for chunks and names of several words, counted as the CoNLL tasks' ``conlleval`` does."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from lecture_lib._checks import as_list, brief, check_same_length
from lecture_lib.metrics.classification import scores_from_counts

Span: TypeAlias = tuple[str, int, int]
Tags: TypeAlias = Iterable[Sequence[str]]


def spans(tags: Sequence[str]) -> list[Span]:
    """Each span of one sentence as (kind, start, end), where ``tokens[start:end]`` is its text.

    ``B-`` begins a span. ``I-`` carries on one of its own kind, and anywhere else begins one too.

    >>> spans(["B-NP", "I-NP", "O", "I-NP", "I-VP"])
    [('NP', 0, 2), ('NP', 3, 4), ('VP', 4, 5)]
    """
    found: list[Span] = []
    for t, (mark, kind) in enumerate(map(_parts, as_list(tags, "A sentence's tags", of="tags"))):
        if mark == "I" and found and (found[-1][0], found[-1][2]) == (kind, t):
            found[-1] = (kind, found[-1][1], t + 1)
        elif mark != "O":
            found.append((kind, t, t + 1))
    return found


def span_f1(true_tags: Tags, predicted_tags: Tags) -> float:
    """F1 over the spans of all sentences, or 0 if there are none. Kind and both ends must match.

    >>> span_f1([["B-NP", "I-NP", "B-VP"]], [["B-NP", "B-NP", "B-VP"]])  # 1 right, of 2 and of 3
    0.4
    """
    right, true, predicted = span_counts(true_tags, predicted_tags).to_numpy().sum(axis=0)
    return float(2 * right / (true + predicted)) if right else 0.0


def span_counts(true_tags: Tags, predicted_tags: Tags) -> pd.DataFrame:
    """A row per sentence: how many spans are ``right``, are ``true``, and were ``predicted``.

    >>> span_counts([["B-NP", "I-NP", "B-VP"]], [["B-NP", "B-NP", "B-VP"]]).to_numpy().tolist()
    [[1, 2, 3]]
    """
    rows = [(len(a & b), len(a), len(b)) for a, b in _paired(true_tags, predicted_tags)]
    return pd.DataFrame(rows, columns=["right", "true", "predicted"])


def span_report(true_tags: Tags, predicted_tags: Tags) -> pd.DataFrame:
    """Precision, recall, F1 and the number of true spans, one row per kind.

    >>> span_report([["B-NP", "B-NP"]], [["B-NP", "O"]]).loc["NP"].round(2).to_dict()
    {'precision': 1.0, 'recall': 0.5, 'f1': 0.67, 'support': 2.0}
    """
    tallies: list[Counter[str]] = [Counter(), Counter(), Counter()]
    for true, found in _paired(true_tags, predicted_tags):
        for tally, some in zip(tallies, (true & found, found - true, true - found), strict=True):
            tally.update(kind for kind, _, _ in some)
    kinds = pd.Index(sorted(set().union(*tallies)), name="kind")
    tp, fp, fn = (np.array([tally[kind] for kind in kinds], np.int64) for tally in tallies)
    return pd.DataFrame({**scores_from_counts(tp, fp, fn), "support": tp + fn}, index=kinds)


def _paired(true_tags: Tags, predicted_tags: Tags) -> Iterator[tuple[set[Span], set[Span]]]:
    truth = as_list(true_tags, "true_tags", of="lists of tags")
    guess = as_list(predicted_tags, "predicted_tags", of="lists of tags")
    check_same_length(true_tags=truth, predicted_tags=guess)
    if not truth:
        raise ValueError("true_tags is empty. Pass a list of tags for each sentence.")
    for number, pair in enumerate(zip(truth, guess, strict=True)):
        a, b = (as_list(row, f"Sentence {number}", of="tags") for row in pair)
        check_same_length(**{f"true_tags[{number}]": a, f"predicted_tags[{number}]": b})
        yield set(spans(a)), set(spans(b))


def _parts(tag: Any) -> tuple[str, str]:
    if not (isinstance(tag, str) and (tag in ("O", "B", "I") or tag.startswith(("B-", "I-")))):
        raise ValueError(
            f"A tag must be 'O', or start with 'B-' or 'I-', in capitals, but got {brief(tag)}. "
            "If your tags are bare kinds, put 'I-' before each. 'S-' and 'U-' become 'B-', and "
            "'E-' and 'L-' become 'I-'."
        )
    if tag != tag.rstrip():
        raise ValueError(f"The tag {tag!r} ends in white space. Remove it with tag.strip().")
    return tag[0], tag[2:]
