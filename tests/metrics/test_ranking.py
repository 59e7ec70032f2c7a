from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import pytrec_eval
from sklearn.metrics import dcg_score, ndcg_score

from lecture_lib import metrics

WORKED = [1, 0, 1, 1, 0, 1, 0, 0]
SCORES = [0.90, 0.85, 0.71, 0.63, 0.47, 0.36, 0.24, 0.16]


def test_the_worked_example_has_the_lectures_numbers():
    assert metrics.ranked_average_precision(WORKED) == pytest.approx(
        (1 + 2 / 3 + 3 / 4 + 4 / 6) / 4
    )
    assert metrics.ranked_average_precision(WORKED) == pytest.approx(0.7708, abs=5e-5)
    running = [round(metrics.dcg(WORKED, k=k), 2) for k in range(1, 9)]
    assert running == [1, 1, 1.5, 1.93, 1.93, 2.29, 2.29, 2.29]
    assert metrics.ndcg(WORKED) == pytest.approx(0.893, abs=5e-4)


def test_average_precision_is_the_stepwise_area_under_the_pr_curve():
    assert metrics.ranked_average_precision(WORKED) == pytest.approx(
        metrics.average_precision(WORKED, SCORES)
    )


def test_relevant_documents_never_retrieved_count_against_the_list():
    assert metrics.ranked_average_precision([1, 0, 1], n_relevant=4) == pytest.approx(5 / 12)
    assert metrics.ndcg([1], judged=[1, 1]) == pytest.approx(1 / (1 + 1 / np.log2(3)))
    assert metrics.ranked_average_precision([0, 0], n_relevant=3) == 0


def test_places_beyond_a_short_list_are_misses():
    assert metrics.precision_at_k([2, 1], k=10) == 0.2


@pytest.mark.parametrize("kind", [list, np.array, pd.DataFrame])
def test_map_gives_each_query_one_vote(kind):
    rankings = kind([[1, 1, 1], [0, 0, 1]])
    assert metrics.mean_average_precision(rankings) == pytest.approx((1 + 1 / 3) / 2)
    assert metrics.mean_average_precision(rankings, n_relevant=[6, 1]) == pytest.approx(
        (1 / 2 + 1 / 3) / 2
    )


def test_tied_results_share_their_gains():
    assert metrics.ndcg([3, 0, 1, 0], scores=[0.5] * 4) == pytest.approx(0.705495970866746)


@pytest.mark.parametrize("k", [None, 1, 4, 50])
def test_dcg_and_ndcg_agree_with_scikit_learn_ties_included(rng, k):
    for _ in range(15):
        grades, scores = np.append(1, rng.integers(4, size=11)), rng.integers(5, size=12)
        assert metrics.dcg(grades, k=k, scores=scores) == pytest.approx(
            dcg_score([grades], [scores], k=k)
        )
        assert metrics.ndcg(grades, k=k, scores=scores, gain="exponential") == pytest.approx(
            ndcg_score([2**grades - 1], [scores], k=k)
        )


@pytest.mark.parametrize("score", [metrics.ndcg, metrics.ranked_average_precision])
def test_a_query_with_nothing_relevant_is_never_a_silent_zero(score):
    with pytest.warns(UserWarning, match="undefined"):
        assert score([0, 0, 0]) == 0


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: metrics.ndcg([-3, 1, 0], scores=[3, 2, 1]), "negative"),
        (lambda: metrics.ndcg([1], judged=[1, -1]), "negative"),
        (lambda: metrics.ndcg([2, 2], judged=[2, 1]), "more results of grade 2"),
        (lambda: metrics.ndcg([1, 0], scores=[1]), "lengths differ"),
        (lambda: metrics.ndcg([1, 0], scores=[1, np.nan]), "NaN"),
        (lambda: metrics.dcg([1], k=-1), "at least 1"),
        (lambda: metrics.dcg([1], gain="log"), "one of"),
        (lambda: metrics.dcg([2000], gain="exponential"), "too large"),
        (lambda: metrics.dcg([]), "empty"),
        (lambda: metrics.dcg("101"), "numbers"),
        (lambda: metrics.precision_at_k([1], k=0), "at least 1"),
        (lambda: metrics.ranked_average_precision([1, 1], n_relevant=1), "alone has 2"),
        (lambda: metrics.mean_average_precision([1, 0]), "1-dimensional"),
        (lambda: metrics.mean_average_precision([]), "empty"),
        (lambda: metrics.mean_average_precision([[1]], n_relevant=1), "one count per query"),
        (lambda: metrics.mean_average_precision([[1]], n_relevant=[1, 1]), "lengths differ"),
        (lambda: metrics.score_run({1: {"a": 1}}, {"1": {"a": 1}}), "share no query"),
        (lambda: metrics.score_run({1: {"a": 1}}, {1: ["a"]}), "must look like"),
        (lambda: metrics.score_run({1: {"a": -1}}, {1: {"a": 1}}), r"qrels\[1\].*negative"),
        (lambda: metrics.score_run({1: {"a": 1}}, {1: {"a": np.nan}}), r"run\[1\].*NaN"),
        (lambda: metrics.score_run({}, {}), "empty"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()


@pytest.mark.filterwarnings("ignore:Nothing is relevant")
@pytest.mark.parametrize("k", [1, 5, 30])
def test_runs_without_ties_agree_with_trec_eval(rng, k):
    def some(values):
        return {f"d{d}": values() for d in rng.choice(40, rng.integers(1, 25), replace=False)}

    qrels = {f"q{q}": some(lambda: int(rng.choice([0, 0, 1, 2, 3]))) for q in range(100)}
    run = {query: some(rng.normal) for query in qrels}
    theirs = pytrec_eval.RelevanceEvaluator(qrels, {f"P.{k}", "map", f"ndcg_cut.{k}", "ndcg"})
    ours = metrics.score_run(qrels, run, k=k)
    for query, found in theirs.evaluate(run).items():
        expected = [found[f"P_{k}"], found["map"], found[f"ndcg_cut_{k}"]]
        assert ours.loc[query].tolist() == pytest.approx(expected)
        ranked = [qrels[query].get(d, 0) for d in sorted(run[query], key=run[query].get)[::-1]]
        judged = list(qrels[query].values())
        assert [
            metrics.precision_at_k(ranked, k=k),
            metrics.ranked_average_precision(ranked, n_relevant=np.count_nonzero(judged)),
            metrics.ndcg(ranked, k=k, judged=judged),
            metrics.ndcg(ranked, judged=judged),
        ] == pytest.approx([*expected, found["ndcg"]])


def test_ties_in_a_run_give_the_mean_over_all_their_orders():
    grades, scores = [2, 0, 1, 1, 0, 3], [3, 2, 2, 2, 1, 1]
    qrels = {"q": {**dict(enumerate(grades)), "unfound": 1}}
    orders = (o for o in permutations(range(6)) if [scores[d] for d in o] == scores)
    untied = [metrics.score_run(qrels, {"q": {d: -o.index(d) for d in o}}, k=3) for o in orders]
    tied = metrics.score_run(qrels, {"q": dict(enumerate(scores))}, k=3)
    assert len(untied) == 12
    assert tied.to_numpy() == pytest.approx(np.mean(untied, axis=0))


def test_every_run_gets_the_same_rows_and_a_skipped_query_scores_zero():
    qrels = {"b": {"x": 1}, "a": {"y": 1}, "c": {"x": 1}}
    with pytest.warns(UserWarning, match="lacks|no judgements") as notices:
        table = metrics.score_run(qrels, {"z": {"x": 1}, "a": {"y": 1}, "c": {}})
    assert list(table.AP.items()) == [("b", 0), ("a", 1), ("c", 0)]
    assert len(notices) == 2


def test_a_run_says_which_queries_have_nothing_relevant():
    qrels = {"easy": {0: 2, 1: 1, 2: 0}, "void": {0: 0, 1: 0, 2: 0}}
    with pytest.warns(UserWarning, match="undefined.*void"):
        table = metrics.score_run(qrels, {query: {0: 3, 1: 2, 2: 1} for query in qrels})
    assert table["NDCG@10"].tolist() == [1, 0]


def test_documents_named_differently_in_run_and_qrels_are_pointed_out():
    with pytest.raises(ValueError, match="document 7 where qrels has '7'"):
        metrics.score_run({"q": {"7": 1}}, {"q": {7: 0.5}})
    with pytest.raises(ValueError, match="query 'Q2' where qrels has 'q2'"):
        metrics.score_run({"q": {7: 1}, "q2": {7: 1}}, {"q": {7: 0.5}, "Q2": {7: 0.5}})
    with pytest.warns(UserWarning, match="name documents alike"):
        metrics.score_run({"q": {"d7": 1}}, {"q": {7: 0.5}})
