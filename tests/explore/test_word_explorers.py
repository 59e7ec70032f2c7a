import re

import numpy as np
import pytest

from lecture_lib import exercises, explore
from lecture_lib.embeddings import WordVectors, cooccurrence, cosine, ppmi


def words_in(explorer):
    return " ".join(re.sub("<[^>]+>", " ", explorer.text()).split())


@pytest.fixture
def vectors():
    words = ["owl", "owls", "cat", "tom-cats", "crap"]
    return WordVectors(words, [[4, 3, 0], [4, 3, 1], [0, 5, 0], [0, 4, 3], [0, 5, 0.1]])


@pytest.mark.parametrize("query", ["owls - owl + cat", "cat+owls −owl", "-owl owls cat"])
def test_a_sum_is_read_with_its_signs_and_typed_words_can_be_let_in(query, vectors):
    explorer = explore.nearest_words({"ours": vectors}, start=query)
    assert words_in(explorer).startswith("ours tom-cats")
    explorer.set(exclude=False)
    assert words_in(explorer).startswith("ours cat ")


def test_a_hyphen_is_not_a_minus_and_unfit_neighbours_are_not_listed(vectors):
    shown = words_in(explore.nearest_words({"ours": vectors}, start="tom-cats"))
    assert shown == "ours cat 0.80 owls 0.59 owl 0.48"


def test_each_system_answers_for_itself(vectors):
    other = WordVectors(["elk", "moose"], [[1, 0], [3, 4]])
    explorer = explore.nearest_words({"ours": vectors, "other": other}, start="elk")
    assert re.fullmatch("ours No vector for .*elk.* other moose 0.60", words_in(explorer))
    explorer.set(query="elk - elk")
    assert "comes to zero" in explorer.text()


def test_the_map_says_how_much_it_shows_and_what_it_left_out():
    explorer = explore.word_map(WordVectors(list("abcde"), np.eye(5)))
    explorer.set(words="a b c d e")  # five corners of a simplex spread evenly in four directions
    assert "50%" in explorer.text()
    explorer.set(words="a elk c d e", pairs=True)
    assert "a elk e" in explorer.text()
    explorer.set(words="a a")
    assert words_in(explorer) == "Type two or more different words."  # 0 of no variance


def test_the_commonest_context_is_not_the_most_telling():
    text = [["the", "coffee"]] * 4 + [["hot", "coffee"]] * 3 + [["the", "car"]] * 7
    explorer = explore.word_company(cooccurrence([*text, ["crap", "coffee"]], min_count=1))
    explorer.set(least=1)
    # Of 30 pairs, coffee has 8, hot 3 and the 11: log₂(3 × 30 / (8 × 3)) and log₂(4 × 30 / 88).
    assert words_in(explorer) == (
        "Highest count count PPMI the 4 0.4 hot 3 1.9 Highest PPMI count PPMI hot 3 1.9 the 4 0.4"
    )


def test_the_library_passes_the_lessons_exercises():
    assert exercises.check("cosine", cosine).passed
    assert exercises.check("ppmi", lambda counts: ppmi(counts).toarray()).passed
