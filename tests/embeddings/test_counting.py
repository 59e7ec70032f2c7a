import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics import mutual_info_score

from lecture_lib.embeddings import cooccurrence, ppmi, ppmi_svd, svd

TEXT = [["owls", "hunt", "mice"], ["cats", "hunt", "mice"], ["rain", "falls"]]


@given(st.lists(st.lists(st.sampled_from("abcde"), max_size=8), min_size=1), st.integers(1, 9))
def test_counts_equal_a_plain_loop_over_each_sentence(sentences, window):
    assume(any(len(set(sentence)) > 1 for sentence in sentences))
    expected = Counter(
        (word, context)
        for sentence in sentences
        for i, word in enumerate(sentence)
        for j, context in enumerate(sentence)
        if 0 < abs(i - j) <= window
    )
    counted = cooccurrence(sentences, window=window, min_count=1)
    found = counted.table(counted.words, counted.words).stack()
    assert found[found > 0].to_dict() == expected


def test_rare_words_are_removed_before_the_window_is_laid_down():
    counted = cooccurrence([["b", "rare", "a"], ["a", "b", "b"]], window=1, min_count=2)
    assert counted.words == ("b", "a")
    assert counted.counts.toarray().tolist() == [[2, 2], [2, 0]]


def test_ppmi_by_hand():
    # Rows total 4 and 12, columns 8 and 8, so chance expects 2, 2, 6 and 6.
    expected = [[1, 0], [0, math.log2(8 / 6)]]
    assert ppmi([[4, 0], [4, 8]]).toarray() == pytest.approx(np.array(expected))


def test_the_mean_pmi_of_a_table_with_no_negative_cell_is_its_mutual_information():
    counts = np.array([[3, 1, 0], [6, 2, 0], [0, 0, 5]])
    bits = mutual_info_score(None, None, contingency=counts) / math.log(2)
    assert np.sum(counts / counts.sum() * ppmi(counts).toarray()) == pytest.approx(bits)


def test_alpha_damps_the_rare_context():
    # Column totals 16 and 1 become 8 and 1, so P(c) is 8/9 and 1/9.
    found = ppmi([[16, 0], [0, 1]], alpha=0.75).diagonal()
    assert found == pytest.approx(np.log2([9 / 8, 9]))


def test_empty_rows_and_columns_score_zero():
    assert ppmi([[1, 0, 0], [0, 0, 0], [0, 0, 1]]).toarray().sum(axis=1).tolist() == [1, 0, 1]
    assert ppmi([[0, 0]]).nnz == 0


def test_repeated_sparse_cells_are_summed_and_the_input_is_left_alone():
    counts = sparse.csr_array(([2.0, 2, 0, 4, 8], [0, 0, 1, 0, 1], [0, 3, 5]))
    assert ppmi(counts).toarray() == pytest.approx(ppmi([[4, 0], [4, 8]]).toarray())
    assert counts.data.tolist() == [2, 2, 0, 4, 8]


@pytest.mark.parametrize("size", [3, 15])
def test_svd_equals_scikit_learn_with_the_root_of_the_singular_values(size, rng):
    matrix = rng.random((30, 20))
    oracle = TruncatedSVD(size, algorithm="arpack", random_state=0)
    expected = oracle.fit_transform(matrix) / np.sqrt(oracle.singular_values_)
    assert np.abs(svd(matrix, size=size)) == pytest.approx(np.abs(expected), abs=1e-8)


def test_signs_depend_neither_on_the_seed_nor_on_the_solver(rng):
    matrix = rng.normal(size=(30, 20))
    whole = svd(matrix, size=20)
    for seed in range(3):
        assert svd(matrix, size=4, seed=seed) == pytest.approx(whole[:, :4], abs=1e-8)


def test_a_table_of_low_rank_and_an_empty_row_are_summarised(rng):
    matrix = np.outer(np.arange(30), rng.random(30))
    vectors = svd(matrix, size=5)
    assert not vectors[0].any()
    assert vectors[:, 1:] == pytest.approx(0, abs=1e-3)


def test_words_that_never_meet_but_keep_the_same_company_get_the_same_vector():
    vectors = ppmi_svd(cooccurrence(TEXT, min_count=1), size=6)
    assert vectors.similarity("owls", "cats") == pytest.approx(1, abs=1e-6)
    assert vectors.similarity("owls", "rain") == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cooccurrence(["owls hunt"]), "tokenize"),
        (lambda: cooccurrence([]), "empty"),
        (lambda: cooccurrence([[]]), "Too few words"),
        (lambda: cooccurrence([["a", 3]]), "strings"),
        (lambda: cooccurrence(TEXT), "lower min_count"),
        (lambda: cooccurrence([["a"], ["b"]], min_count=1), "two tokens"),
        (lambda: cooccurrence(TEXT, window=0), "window"),
        (lambda: cooccurrence(TEXT, min_count=1).table(["elk"], ["owls"]), "'elk' was not"),
        (lambda: ppmi([[1, -1]]), "negative"),
        (lambda: ppmi(sparse.csr_array([[1, np.nan]])), "NaN"),
        (lambda: ppmi(cooccurrence(TEXT, min_count=1)), r"\.counts"),
        (lambda: ppmi([[1]], alpha=0), "alpha"),
        (lambda: svd(np.eye(3), size=4), "at most 3"),
        (lambda: svd(np.zeros((9, 9)), size=2), "Every cell is zero"),
        (lambda: ppmi_svd(TEXT), "cooccurrence"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
