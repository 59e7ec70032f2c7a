from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from lecture_lib.text.numbering import UNSEEN, frequent_words, number_words

rows = st.lists(st.lists(st.sampled_from("abcde"), max_size=6), max_size=5)


@given(rows)
def test_the_numbers_spell_the_rows_again(given_rows):
    ids, starts, numbers = number_words(given_rows)
    words = list(numbers)
    assert [[words[i] for i in ids[a:b]] for a, b in pairwise(starts)] == given_rows


def test_an_empty_vocabulary_knows_no_word_and_learns_none():
    known = {}
    assert number_words([["a"], []], known).ids.tolist() == [UNSEEN]
    assert known == {}


def test_frequent_words_are_sorted_and_counted_over_all_rows():
    assert list(frequent_words([["b", "c", "a"], ["b", "a", "b"]], 2).items()) == [
        ("a", 2),
        ("b", 3),
    ]
