import pytest
from rouge_score.rouge_scorer import RougeScorer

from lecture_lib import metrics
from lecture_lib.metrics.rouge_score import MOST_WORDS, rouge_l, rouge_lsum

PIECES = ["the", "The", "rain", "rains,", "raining", "isn't", "3.5", "x_y", "was", "\n", "--"]


@pytest.mark.parametrize("stem", [False, True])
def test_ascii_scores_equal_rouge_score(rng, stem):
    oracle = RougeScorer(["rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"], use_stemmer=stem)
    for _ in range(300):
        hypothesis, reference = (" ".join(rng.choice(PIECES, rng.integers(18))) for _ in range(2))
        ours = metrics.rouge(hypothesis, reference=reference, ngrams=3, stem=stem)
        for name, theirs in oracle.score(reference, hypothesis).items():
            mine = ours[name]
            assert (mine.precision, mine.recall, mine.f1) == pytest.approx(tuple(theirs)), name


@pytest.mark.parametrize(
    ("hypothesis", "reference"),
    [
        ("кошка спит дома", "Кошка спит на крыше"),
        ("बिल्ली सोती यहाँ", "बिल्ली सोती छत पर।"),
        ("猫睡觉", "猫睡屋顶。"),
        ("cafe\u0301 très bon", "café très peu cher"),
    ],
)
def test_words_of_any_script_count(hypothesis, reference):
    score = metrics.rouge(hypothesis, reference=reference)["rouge1"]
    assert (score.precision, score.recall, score.f1) == pytest.approx((2 / 3, 1 / 2, 4 / 7))


def test_sentence_order_matters_to_rouge_l_and_not_to_rouge_lsum():
    scores = metrics.rouge(
        "markets fell sharply\nrain hit town", reference="rain hit town\nmarkets fell sharply"
    )
    assert (scores["rougeL"].f1, scores["rougeLsum"].f1) == (0.5, 1.0)


def test_the_matches_come_with_the_score():
    scores = metrics.rouge("the old bridge then fell", reference="the old stone bridge fell")
    assert scores["rouge2"].matches == ("the old",)
    assert scores["rougeL"].matches == ("the", "old", "bridge", "fell")


def test_tokens_and_whole_books_are_refused():
    with pytest.raises(TypeError, match="reference must be one string"):
        metrics.rouge("a b", reference=["a", "b"])
    with pytest.raises(ValueError, match="at most 10,000"):
        metrics.rouge("a " * (MOST_WORDS + 1), reference="a")


def test_on_one_sentence_rouge_lsum_finds_the_same_words_as_rouge_l(rng):
    for _ in range(200):
        said, wanted = (rng.choice(list("abcd"), rng.integers(1, 9)).tolist() for _ in "12")
        assert rouge_lsum([said], [wanted]) == rouge_l(said, wanted)
