"""Scores for a whole run of queries, one row each, ready for a paired test."""

import warnings
from collections.abc import Collection, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from lecture_lib._checks import Floats, as_numbers, brief, check_choice, check_count
from lecture_lib.metrics.ranking import Gain, as_relevance, ndcg, shared_among_ties, ties

ByQuery: TypeAlias = Mapping[Any, Mapping[Any, float]]


def score_run(qrels: ByQuery, run: ByQuery, *, k: int = 10, gain: Gain = "linear") -> pd.DataFrame:
    """P@k, AP and NDCG@k for each query of ``qrels``. The mean of the AP column is MAP.

    Args:
        qrels: the judgements, ``{query: {document: grade}}``. An unjudged document has grade 0.
        run: one system's results, ``{query: {document: score}}``, with higher scores better.
        k: how deep precision and NDCG look. AP looks at the whole run.
        gain: as in ``dcg``.

    Every run gets the same rows in the same order, so two runs' columns can go straight into
    ``significance.compare_scores``. A query that the run leaves out scores 0, as with
    ``trec_eval -c``. Tied documents give the mean over all their orders, where trec_eval would
    sort them by name.

    >>> score_run({"q": {"a": 1, "b": 1}}, {"q": {"a": 0.2, "z": 0.9}}, k=2).round(2)
    ... # doctest: +NORMALIZE_WHITESPACE
           P@2    AP  NDCG@2
    query
    q      0.5  0.25    0.39
    """
    check_count(k, "k")
    check_choice(gain, "gain", ("linear", "exponential"))
    _check_tables(qrels, run)
    rows = [_score_query(query, qrels[query], run.get(query, {}), k, gain) for query in qrels]
    index = pd.Index(list(qrels), name="query", tupleize_cols=False)
    table = pd.DataFrame(rows, index=index, columns=[f"P@{k}", "AP", f"NDCG@{k}"])
    _mention_oddities(qrels, run)
    return table


def _score_query(
    query: object, grades: Mapping[Any, float], results: Mapping[Any, float], k: int, gain: Gain
) -> tuple[float, float, float]:
    judged = as_relevance([*grades.values(), 0], f"qrels[{query!r}]")
    if not results:
        return 0.0, 0.0, 0.0
    scores = as_numbers(list(results.values()), f"run[{query!r}]", ndim=1, infinite=True)
    if not judged.any():
        return 0.0, 0.0, 0.0
    relevance = np.array([grades.get(document, 0) for document in results], dtype=float)
    hits = (relevance > 0).astype(float)
    return (
        float(shared_among_ties(hits, scores)[:k].sum() / k),
        _expected_precision_sum(hits, scores) / np.count_nonzero(judged),
        ndcg(relevance, k=k, gain=gain, scores=scores, judged=judged),
    )


def _expected_precision_sum(hits: Floats, scores: Floats) -> float:
    """The sum of the precisions at relevant ranks, averaged over the orders of tied results.

    From McSherry and Najork (2008). Given a hit at some place in a tie, each earlier place in
    that tie holds one of the other hits with probability (hits − 1) / (size − 1).
    """
    group, sizes = ties(scores)
    in_tie = np.bincount(group, weights=hits)
    size, inside, above, start = (
        np.repeat(values, sizes)
        for values in (sizes, in_tie, np.cumsum(in_tie) - in_tie, np.cumsum(sizes) - sizes)
    )
    ranks = np.arange(1, len(hits) + 1)
    found = above + 1 + (ranks - start - 1) * (inside - 1) / np.maximum(size - 1, 1)
    return float(np.sum(inside / size * found / ranks))


def _check_tables(qrels: ByQuery, run: ByQuery) -> None:
    for name, table, value in (("qrels", qrels, "grade"), ("run", run, "score")):
        if not isinstance(table, Mapping) or not all(
            isinstance(v, Mapping) for v in table.values()
        ):
            shape = f"{{query: {{document: {value}}}}}"
            raise TypeError(f"{name} must look like {shape}, but got {brief(table)}.")
        if not table:
            raise ValueError(f"{name} is empty. Pass at least one query.")
    if not qrels.keys() & run.keys():
        raise ValueError(
            f"qrels and run share no query: qrels has {brief(list(qrels))} and run has "
            f"{brief(list(run))}. Name the queries alike in both."
        )
    _check_spelling(qrels, run, "query")
    judged, found = (set[Any]().union(*table.values()) for table in (qrels, run))
    _check_spelling(judged, found, "document")


def _check_spelling(judged: Collection[Any], found: Collection[Any], what: str) -> None:
    """7 and "7", or Q1 and q1, would pass for two things, and score 0."""
    unmatched = {str(name).strip().casefold(): name for name in judged if name not in found}
    for name in found if unmatched else ():
        twin = unmatched.get(str(name).strip().casefold())
        # Case alone can tell two documents apart, if others are named alike in both.
        if twin is not None and name not in judged:
            is_slip = what == "query" or len(unmatched) == len(judged) or str(name) == str(twin)
            if is_slip:
                raise ValueError(
                    f"run has the {what} {brief(name)} where qrels has {brief(twin)}. "
                    "Name them alike in both."
                )


def _mention_oddities(qrels: ByQuery, run: ByQuery) -> None:
    """Warn of whatever is scored 0, or not at all, for a reason other than a poor ranking."""
    oddities = {
        "Nothing is relevant to these queries, so their scores are undefined and counted as 0": [
            query for query, grades in qrels.items() if not any(grades.values())
        ],
        "The run lacks these queries, so they score 0": [q for q in qrels if q not in run],
        "These queries have no judgements, so they are left out": [
            q for q in run if q not in qrels
        ],
    }
    for what, queries in oddities.items():
        if queries:
            warnings.warn(f"{what}: {brief(queries)} ({len(queries)} in all).", stacklevel=3)
    retrieved, judged = (set[Any]().union(*table.values()) for table in (run, qrels))
    if retrieved and judged and not retrieved & judged:
        warnings.warn(
            f"No retrieved document is judged: run has {brief(min(retrieved, key=str))} and qrels "
            f"has {brief(min(judged, key=str))}. Check that both name documents alike.",
            stacklevel=3,
        )
