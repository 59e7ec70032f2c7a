"""Text that looks the same gives the same, in every tokeniser and every script."""

import unicodedata

import pytest
import sacrebleu

from lecture_lib import datasets, lm, metrics, text
from lecture_lib.metrics.rouge_score import common_subsequence, rouge_lsum, rouge_tokens

PLAIN = "The final flight to Zürich left on time"
DISGUISES = [
    unicodedata.normalize("NFD", PLAIN),
    PLAIN.replace("fi", "ﬁ").replace("fl", "ﬂ"),
    PLAIN.replace("i", "i\N{SOFT HYPHEN}"),
    "\ufeff" + PLAIN.replace("left", "le\N{WORD JOINER}ft\N{LEFT-TO-RIGHT MARK}"),
    PLAIN.replace("time", "ｔｉｍｅ"),
]


@pytest.mark.parametrize("typed", DISGUISES)
def test_every_tokeniser_sees_through_a_disguise(typed):
    for split in (text.tokenize, text.treebank_tokens, rouge_tokens):
        assert split(typed) == split(PLAIN)
    assert metrics.sentence_bleu(typed, references=PLAIN).score == 1
    assert [*map(text.word_shape, typed.split())] == [*map(text.word_shape, PLAIN.split())]


def test_chinese_bleu_equals_sacrebleus():
    wanted, said = "今天天气很好，我们去公园散步吧。", "今天天气很好，我们去花园散步吧。"
    for hypothesis in (wanted, said, "他说：“OK”——2020年的天气。"):
        theirs = sacrebleu.corpus_bleu([hypothesis], [[wanted]], tokenize="zh").score / 100
        assert metrics.bleu([hypothesis], references=[wanted]).score == pytest.approx(theirs)


@pytest.mark.parametrize(
    ("said", "wanted", "options"),
    [
        ("we saw 北京 and it’s big", "we saw 北海 and it's big", {}),
        ("今天 天气 很 好 啊", "今天 天气 很 好 吧", {"characters": False}),
    ],
)
def test_other_text_keeps_sacrebleus_default_tokens(said, wanted, options):
    theirs = sacrebleu.corpus_bleu([said], [[wanted]]).score / 100
    assert metrics.bleu([said], references=[wanted], **options).score == pytest.approx(theirs)


def test_thai_that_is_nearly_the_same_scores_nearly_one():
    said, wanted = "วันนี้อากาศดีมากเราไปเดินเล่นกัน", "วันนี้อากาศดีมากเราไปวิ่งเล่นกัน"
    assert 0.7 < metrics.sentence_bleu(said, references=wanted).score < 1
    assert 0.7 < metrics.rouge(said, reference=wanted)["rouge1"].f1 < 1
    assert 0.7 < metrics.meteor(said, reference=wanted).score < 1
    assert text.BagOfWords().fit([wanted]).transform([said]).nnz > 10


@pytest.mark.parametrize("engine", [text.BM25, text.TfidfSearch])
@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("wheat?", "Prices of wheat rose"),
        ("Norway", "Norway’s harvest"),
        ("final flight", "ﬁnal ﬂight"),
        ("izmir", "İzmir"),
        ("europe", "L'Europe"),
        ("STRASSE", "Straße"),
    ],
)
def test_a_search_finds_the_word_and_not_the_punctuation(engine, query, found):
    assert list(engine().fit(["Why? Who? How?", found, "It's"]).search(query)) == [1]


def test_meteor_matches_inflected_synonyms():
    synonyms = datasets.wordnet_synonyms()
    said, wanted = (
        f"The quick brown fox {how} dog." for how in ("leaps over the", "jumps over the lazy")
    )
    assert round(metrics.meteor(said, reference=wanted, synonyms=synonyms).score, 3) == 0.904
    assert metrics.meteor("purchased", reference="bought", synonyms=synonyms).recall == 1
    assert metrics.meteor("big", reference="larges", synonyms={"big": ["large"]}).recall == 1


def test_summary_rouge_covers_what_each_pair_of_sentences_would(rng):
    for _ in range(200):
        said, wanted = (
            [rng.choice(list("abcd"), rng.integers(1, 7)).tolist() for _ in range(3)] for _ in "12"
        )
        unused, shared = [word for line in said for word in line], []
        for line in wanted:
            for j in sorted({j for other in said for _, j in common_subsequence(other, line)}):
                if line[j] in unused:
                    shared.append(unused.pop(unused.index(line[j])))
        assert rouge_lsum(said, wanted).matches == tuple(shared)


def test_a_closing_quotation_mark_is_no_elision_and_a_degree_is_one_token():
    assert text.tokenize("'So did I' was it")[3:5] == ["i", "'"]
    assert "i'" in text.tokenize("'Put it i' the box' he said")
    assert text.treebank_tokens("a Ph.D. or M.Sc. in law")[1:4] == ["Ph.D.", "or", "M.Sc."]


@pytest.mark.parametrize(
    "written",
    ["The dogs' bowls", "The dogs' and cats' bowls", "He said 'go home' and left", "วันนี้ดี"],
)
def test_text_is_restored_from_its_tokens(written):
    assert lm.restore_text(text.tokenize(written)) == written


def test_ngrams_take_a_generator_and_any_length():
    assert text.ngrams(iter("abc"), 2) == [("a", "b"), ("b", "c")]
    assert text.ngrams(["a"], 10**12) == []


@pytest.mark.parametrize(
    ("written", "count"),
    [
        ("Dr. Lee met Mr. Roe at noon. They left.", 2),
        ('She said, "Go home." Then he left.', 2),
        ("buy bread\ncall the bank\nwater the plants", 3),
        ("Buy bread\nCall the bank about the card that was lost\nIs it late?", 3),
        (
            "It rained all through the night, and by\nmorning the river was up. We left\nat once.",
            2,
        ),
        ("今天很好。我们去吧！", 2),
    ],
)
def test_sentences_are_found_as_a_reader_would(written, count):
    assert len(text.split_sentences(written)) == count
