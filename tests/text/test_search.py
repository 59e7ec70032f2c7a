import math

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from lecture_lib.text import BM25, TfidfSearch, bm25_weight


@pytest.fixture
def texts(rng):
    return [" ".join(rng.choice(list("abcdefgh"), rng.integers(12))) for _ in range(30)]


def test_bm25_matches_hand_arithmetic():
    # "oil" is in 1 of 2 texts: idf = log 2. That text has 3 words against an average of 2.
    expected = math.log(2) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 1.5))
    assert BM25().fit(["oil oil price", "tea"]).scores("Oil") == pytest.approx([expected, 0])


@pytest.mark.parametrize(("k1", "b"), [(1.2, 0.75), (0, 1), (3, 0), (2, 1)])
def test_bm25_matches_the_formula_written_as_loops(texts, k1, b):
    documents = [text.split() for text in texts]
    average = np.mean([len(words) for words in documents])

    def part(word, words):
        n, count = sum(word in other for other in documents), words.count(word)
        idf = math.log(1 + (30 - n + 0.5) / (n + 0.5))
        return count and idf * count * (k1 + 1) / (count + k1 * (1 - b + b * len(words) / average))

    expected = [sum(part(word, words) for word in "aacz") for words in documents]
    assert BM25(k1=k1, b=b).fit(texts).scores("a a c z") == pytest.approx(expected)


def test_tfidf_search_is_scikit_learns_cosine(texts):
    theirs = TfidfVectorizer(sublinear_tf=True, analyzer=str.split)
    cosines = theirs.fit_transform(texts) @ theirs.transform(["a a c z"]).T
    assert TfidfSearch().fit(texts).scores("a a c z") == pytest.approx(cosines.toarray().ravel())


def test_an_absent_word_is_worth_nothing_even_at_k1_of_zero():
    assert bm25_weight(np.array([0, 1, 9]), 2.0, k1=0).tolist() == [0, 1, 1]


def test_other_settings_leave_the_first_index_as_it_was(texts):
    first = BM25().fit(texts)
    before = first.scores("a b")
    other = first.with_settings(k1=3, b=0)
    assert other.scores("a b") == pytest.approx(BM25(k1=3, b=0).fit(texts).scores("a b"))
    other.fit(["new text"])
    assert first.scores("a b").tolist() == before.tolist()


@pytest.mark.parametrize("kind", [BM25, TfidfSearch])
def test_only_matching_texts_are_returned_best_first(kind):
    index = kind().fit(["", "tea and milk and sugar", "oil", "tea"])
    assert list(index.search("tea")) == [3, 1]
    assert list(index.search("tea", k=1)) == [3]
    assert index.run({"blank": "", "unknown": "zebra"}) == {"blank": {}, "unknown": {}}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: BM25().search("a"), "Call fit"),
        (lambda: BM25(b=2), "at most 1"),
        (lambda: BM25().with_settings(k1=-1, b=0), "at least 0"),
        (lambda: BM25().fit("one text"), "list of strings"),
        (lambda: TfidfSearch().fit(["a"]).search(["a"]), "one string"),
        (lambda: TfidfSearch().fit(["a"]).run(["a"]), "name: query"),
    ],
)
def test_misuse_is_refused_with_its_cause(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()
