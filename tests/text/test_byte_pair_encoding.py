from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecture_lib.text import BytePairEncoding

ENCODING = BytePairEncoding(30).fit(["The théâtre's other 猫 sat there, then 1,000 others."] * 2)


def test_the_merges_of_a_small_corpus_are_those_counted_by_hand():
    texts = ["low"] * 5 + ["lower"] * 2 + ["newest"] * 6 + ["widest"] * 3
    encoding = BytePairEncoding(4).fit(texts)  # es and st tie at 9, and then lo and ow at 7
    assert list(encoding.merges_) == [(b"e", b"s"), (b"es", b"t"), (b"l", b"o"), (b"lo", b"w")]
    assert encoding.tokenize("lowest") == ["low", "est"]
    assert encoding.encode("lowest") == [259, 257]


@given(st.lists(st.text("abc", min_size=1, max_size=9), min_size=1, max_size=9))
def test_training_equals_counting_everything_again_after_each_merge(words):
    spelt, expected = [" " + "  ".join(word) + " " for word in words], []
    while counts := Counter(pair for word in spelt for pair in pairwise(word.split())):
        a, b = min(counts, key=lambda pair: (-counts[pair], pair))
        spelt = [word.replace(f" {a}  {b} ", f" {a}{b} ") for word in spelt]
        expected.append((a.encode(), b.encode()))
    encoding = BytePairEncoding(99).fit(words)
    assert list(encoding.merges_) == expected
    assert all(encoding.tokenize(word) == [word] for word in words)


@given(st.text())
def test_any_text_comes_back_whole(text):
    assert ENCODING.decode(ENCODING.encode(text)) == text


def test_the_earliest_merge_wins_and_not_the_leftmost():
    assert BytePairEncoding.from_merges([(b"b", b"c"), (b"a", b"b")]).tokenize("abc") == ["a", "bc"]


def test_part_of_a_character_is_shown_as_bytes():
    assert ENCODING.tokenize("ñ") == ["\\xc3", "\\xb1"]
    assert ENCODING.decode(ENCODING.encode("ñ")[:1]) == "�"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BytePairEncoding(-1), "at least 0"),
        (lambda: BytePairEncoding().fit("one text"), "Put it in a list"),
        (lambda: BytePairEncoding().fit([""]), "empty"),
        (lambda: BytePairEncoding().tokenize("a"), "not fitted"),
        (lambda: BytePairEncoding().save("unused.npz"), "not fitted"),
        (lambda: BytePairEncoding.from_merges([(b"ab", b"c")]), "not yet a piece"),
        (lambda: BytePairEncoding.from_merges([(b"a", b"b")] * 2), "second time"),
        (lambda: ENCODING.encode(["a"]), "one string"),
        (lambda: ENCODING.decode([-1]), "at least 0"),
        (lambda: ENCODING.decode([999]), "must be below"),
    ],
)
def test_bad_input_is_refused_in_words(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
