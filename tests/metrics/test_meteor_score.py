from collections import Counter
from itertools import permutations
from types import SimpleNamespace

import pytest
from nltk.translate.meteor_score import single_meteor_score

from lecture_lib import metrics
from lecture_lib.metrics.meteor_score import count_chunks

SYNONYMS = {"big": ["large", "great"], "huge": ["large"], "large": ["big"]}


class Thesaurus:
    """The part of WordNet's interface that NLTK's METEOR uses."""

    def synsets(self, word):
        lemmas = [SimpleNamespace(name=lambda w=w: w) for w in SYNONYMS.get(word, [])]
        return [SimpleNamespace(lemmas=lambda: lemmas)]


def ours(said, wanted):
    return metrics.meteor(" ".join(said), reference=" ".join(wanted), synonyms=SYNONYMS)


def nltk_score(said, wanted):
    return single_meteor_score(list(wanted), list(said), wordnet=Thesaurus())


def test_scores_equal_nltk_where_only_one_alignment_exists(rng):
    said = ["the", "dogs", "walked", "big", "home", "slowly", "rain"]
    wanted = ["the", "dog", "walks", "great", "home", "today", "rain"]
    for _ in range(100):
        a, b = (rng.permutation(words)[: rng.integers(1, 8)].tolist() for words in (said, wanted))
        assert ours(a, b).score == pytest.approx(nltk_score(a, b))


def test_repeated_words_are_aligned_in_fewer_chunks_than_nltk_finds():
    said, wanted = ["on", "the", "mat", "sat", "the", "cat"], "the cat sat on the mat"
    assert ours(said, wanted.split()).score == pytest.approx(1 - 0.5 * (3 / 6) ** 3)
    assert nltk_score(said, wanted.split()) == pytest.approx(0.5)


def test_synonyms_are_looked_up_by_word_where_nltk_looks_up_the_stem():
    assert ours(["large"], ["big"]).alignment == ((0, 0, "synonym"),)
    assert nltk_score(["large"], ["big"]) == 0  # it asks for synonyms of "larg"


def merit(alignment):
    stages = Counter(stage for *_, stage in alignment)
    chunks = count_chunks((i, j) for i, j, _ in alignment)
    return stages["exact"], stages["stem"], stages["synonym"], -chunks


def stage(a, b):
    if a.rstrip("s") == b.rstrip("s"):
        return "exact" if a == b else "stem"
    return "synonym" if b in SYNONYMS.get(a, []) else None


@pytest.mark.parametrize("words", [["a", "b"], ["dog", "dogs", "big", "huge", "large", "great"]])
def test_the_alignment_is_the_best_of_all_permutations(rng, words):
    for _ in range(60):
        said, wanted = rng.choice(words, 5).tolist(), rng.choice(words, 6).tolist()
        every = (
            [(i, j, s) for i, j in enumerate(order) if (s := stage(said[i], wanted[j]))]
            for order in permutations(range(6), 5)
        )
        result = ours(said, wanted)
        assert result.optimal
        assert merit(result.alignment) == max(map(merit, every))


def test_a_token_matches_once_across_the_stages():
    result = metrics.meteor("dogs walked home", reference="dog walks home")
    assert result.alignment == ((0, 0, "stem"), (1, 1, "stem"), (2, 2, "exact"))
    assert (result.chunks, result.score) == (1, pytest.approx(53 / 54))


def test_a_long_repetitive_text_aligns_with_itself_in_one_chunk(rng):
    words = rng.choice(["a", "b"], 400)
    result = ours(words, words)
    assert (result.chunks, result.optimal) == (1, True)


def test_a_search_that_runs_out_keeps_every_match_and_says_so(rng):
    words = rng.choice(["a", "b"], 60)
    result = ours(words, rng.permutation(words))
    assert (len(result.alignment), result.optimal) == (60, False)
    assert "fewer chunks may be possible" in repr(result)


@pytest.mark.parametrize(("said", "wanted"), [("", "a"), ("a", ""), ("", ""), ("a", "b")])
def test_no_match_scores_zero(said, wanted):
    assert metrics.meteor(said, reference=wanted).score == 0


def test_synonyms_may_be_a_function_or_single_words():
    for synonyms in [lambda word: {"large"}, {"big": "large"}]:
        assert metrics.meteor("big", reference="large", synonyms=synonyms).recall == 1


def test_bad_input_is_refused():
    with pytest.raises(TypeError, match="function or a dict"):
        metrics.meteor("a", reference="a", synonyms=True)
    with pytest.raises(ValueError, match="at most 2,000"):
        metrics.meteor("a " * 2001, reference="a")
