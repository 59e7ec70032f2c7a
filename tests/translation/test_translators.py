from itertools import product

import numpy as np
import pytest

from lecture_lib import datasets, lm, metrics, nn
from lecture_lib.datasets.comtrans import parse
from lecture_lib.probability import softmax
from lecture_lib.translation import Translator, WordByWord
from lecture_lib.translation.encoder_decoder import EncoderDecoder

SOURCES = [list(word) for word in ["x", "y", "xy", "yx", "xxy", "yy"]]
TARGETS = [list(word) for word in ["ab", "b", "ba", "abb", "a", ""]]


@pytest.fixture(scope="module", params=[True, False], ids=["attention", "summary"])
def tiny(request):
    return Translator(attention=request.param, size=6, dropout=0.1).fit(SOURCES, TARGETS, epochs=25)


@pytest.mark.parametrize("attention", [True, False])
def test_the_gradient_agrees_with_finite_differences(attention):
    network = EncoderDecoder(3, 3, 2, attention, 0.0, np.random.default_rng(0))
    assert nn.check_layer(network, np.array([[0, 1], [2, 2], [1, 0]]), np.array([[3, 3], [0, 2]]))


def test_a_wide_beam_finds_what_exhaustive_search_does(tiny):
    every = [list(words) for n in range(8) for words in product("ab", repeat=n)]  # 2 × 1 + 5 words
    log_p = tiny.log_probs([["x"]] * len(every), every)
    expected = {(*words, lm.END): p for words, p in zip(every, log_p, strict=True)}
    assert tiny.beams(["x"], width=255)[-1] == pytest.approx(expected, abs=1e-4)
    assert tiny.predict([["x"]], width=255, per_token=False) == [every[log_p.argmax()]]
    per_token = log_p / [len(words) + 1 for words in every]
    assert tiny.predict([["x"]], width=255) == [every[per_token.argmax()]]


def test_a_sentence_gets_the_same_answer_alone_as_in_a_batch(tiny):
    assert tiny.predict(SOURCES) == [tiny.predict([source])[0] for source in SOURCES]
    alone = [tiny.log_probs([s], [t])[0] for s, t in zip(SOURCES, TARGETS, strict=True)]
    assert tiny.log_probs(SOURCES, TARGETS) == pytest.approx(alone, abs=1e-5)


def test_the_workings_follow_the_formula_and_never_see_a_later_word(tiny):
    seen, network = tiny.workings(list("xxy"), list("ab")), tiny.network_
    c = softmax(seen.s @ seen.h.T) @ seen.h if tiny.attention else np.tile(seen.summary, (3, 1))
    o = np.tanh(np.hstack([seen.s, c]) @ network.W.value + network.b.value)
    P = softmax(o @ network.E.value[:-1].T + network.d.value)
    assert np.allclose(seen.c, c, atol=1e-5)
    assert np.allclose(seen.P, P, atol=1e-5)
    assert (seen.a is None) == (not tiny.attention)
    log_p = np.log(P[range(3), [2, 3, 1]]).sum()
    assert tiny.log_probs([list("xxy")], [list("ab")]) == pytest.approx([log_p], abs=1e-4)
    assert np.allclose(tiny.workings(list("xxy"), list("aa")).P[:2], P[:2], atol=1e-5)


def test_it_comes_back_from_a_file_even_one_saved_during_training(tmp_path):
    model, path = Translator(size=4), tmp_path / "model.npz"
    options = {"validation": (SOURCES, TARGETS), "epochs": 1, "rivals": 2}
    model.fit(SOURCES, TARGETS, on_step=lambda _: model.save(path, half=True), **options)
    log_p = Translator.load(path).log_probs(SOURCES, TARGETS)
    assert log_p == pytest.approx(model.log_probs(SOURCES, TARGETS), abs=0.01)
    assert model.history_.validation_losses == pytest.approx([-log_p.sum() / 15], abs=0.01)


def test_a_failed_fit_leaves_the_model_as_it_was(tiny):
    before = tiny.log_probs(SOURCES, TARGETS)
    with pytest.raises(ValueError, match="epochs"):
        tiny.fit([["new"]], [["words"]], epochs=0)
    assert np.array_equal(tiny.log_probs(SOURCES, TARGETS), before)


def test_an_unknown_word_is_read_as_unk_which_is_never_written():
    sources, targets = [["x", f"rare{n}"] for n in range(9)], [[f"odd{n}", "a"] for n in range(9)]
    model = Translator(size=4, min_count=2).fit(sources, targets, epochs=20)
    assert model.workings(["x", "new"], []).P[0].argmax() == model.target_vocabulary_.id(lm.UNKNOWN)
    assert model.beams(["x", "new"]) == model.beams(["x", lm.UNKNOWN])
    assert set(model.predict([["x", "new"]])[0]) <= {"a"}


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ([], "sources is empty"),
        ([["x"], []], "Item 1 of sources is empty"),
        ([["x"] * 201], "201 tokens"),
        (["x y"], "list of tokens"),
        ([["X", "Y"]], "knows no word"),
        ([["x", "</s>"]], "reserved"),
    ],
)
def test_what_cannot_be_translated_is_refused_with_the_reason(tiny, sources, message):
    for model in (tiny, WordByWord().fit([["x"]], [["a"]], [[(0, 0)]])):
        with pytest.raises((TypeError, ValueError), match=message):
            model.predict(sources)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Translator().predict(SOURCES), "not trained"),
        (lambda: WordByWord().predict(SOURCES), "not trained"),
        (lambda: Translator(size=5), "even"),
        (lambda: Translator().fit(SOURCES, TARGETS[1:]), "lengths differ"),
        (lambda: Translator().fit(SOURCES, TARGETS, validation=SOURCES), "sources, targets"),
        (lambda: WordByWord().fit([["x"]], [["a"]], [[(0, 1)]]), "Item 0 of links"),
        (lambda: WordByWord().fit([["x"]], [["a"]], ["0-0"]), "Item 0 of links"),
    ],
)
def test_a_mistake_in_training_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_a_word_becomes_what_it_was_most_often_linked_to_be_that_two_words_or_none():
    french = [["ne", "du"], ["ne", "du"], ["ne", "du"]]
    english = [["of", "the"], ["of", "the"], ["not", "some"]]
    links = [[(1, 1), (1, 0)], [(1, 0), (1, 1)], [(0, 0), (1, 1)]]
    model = WordByWord().fit(french, english, links)
    assert model.predict([["ne", "du", "lyon"]]) == [["of", "the", "lyon"]]


def test_the_corpus_is_latin_1_in_threes_and_loses_repeats_and_empty_sides(tmp_path):
    (tmp_path / "comtrans").mkdir()
    lines = ["The debate", "Le Débat", "0-0 1-1 ", "Debate", "le débat", "0-1 ", "Yes", "", ""]
    content = "".join(f"{line}\r\n" for line in lines).encode("latin-1")
    (tmp_path / "comtrans" / "alignment-en-fr.txt").write_bytes(content)
    assert [row[:3] for row in parse(tmp_path)["pairs"]] == [["le débat", "the debate", "0-0 1-1"]]


def test_the_corpus_has_no_sentence_twice_and_its_links_go_from_french_to_english():
    pairs = datasets.comtrans(max_length=12)
    french = [tuple(words) for part in vars(pairs).values() for words in part.french]
    assert len(french) == len(set(french))
    assert max(map(len, french)) == pairs.train.english.map(len).max() == 12
    model = WordByWord().fit(pairs.train.french, pairs.train.english, pairs.train.links)
    assert model.predict([["union", "européenne"]]) == [["union", "european"]]


def test_the_shipped_translators_differ_only_in_attention_which_wins_on_validation():
    plain, attentive = map(datasets.pretrained_translator, ["encoder_decoder", "attention"])
    assert plain.n_parameters == attentive.n_parameters
    sample = datasets.comtrans().validation[:100]
    without, with_it = (
        metrics.bleu(
            map(" ".join, model.predict(sample.french, width=1)),
            references=map(" ".join, sample.english),
        ).score
        for model in (plain, attentive)
    )
    assert with_it > 1.3 * without
