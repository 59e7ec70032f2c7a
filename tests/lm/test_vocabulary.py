import numpy as np
import pandas as pd
import pytest

from lecture_lib import lm

VOCABULARY = lm.Vocabulary(["owls", "hunt"])


def test_the_start_symbol_has_a_number_but_is_not_a_word():
    assert list(VOCABULARY) == ["<unk>", "</s>", "owls", "hunt"]
    assert "<s>" not in VOCABULARY
    assert VOCABULARY.decode([VOCABULARY.start_id, 0, 2]) == ["<s>", "<unk>", "owls"]


def test_each_sentence_gets_one_start_and_one_end():
    encoded = VOCABULARY.encode([["hunt", "voles"], [], ["<unk>"]])
    assert [ids.tolist() for ids in encoded] == [[4, 3, 0, 1], [4, 1], [4, 0, 1]]
    assert encoded.n_predicted.tolist() == [3, 1, 2]
    assert encoded.ids[encoded.predicted].tolist() == [3, 0, 1, 1, 0, 1]


def test_a_stored_vocabulary_keeps_its_numbers():
    assert lm.Vocabulary(VOCABULARY.to_record()) == VOCABULARY == lm.Vocabulary(VOCABULARY.words)
    assert lm.Vocabulary(["hunt", "owls"]) != VOCABULARY


def test_rare_words_are_left_out():
    assert lm.Vocabulary.from_sentences([list("abcab")], min_count=2).to_record() == ["a", "b"]


@pytest.mark.parametrize("container", [tuple, iter, pd.Series, np.array])
def test_sentences_come_in_any_container(container):
    model = lm.NGramModel(2).fit(container([("a", "b"), ("a", "c")]))
    assert model.prob("b", container(["a"])) == 0.5


@pytest.mark.parametrize("symbol", ["<s>", "</s>"])
@pytest.mark.parametrize(
    "use",
    [
        lambda model, tokens: lm.NGramModel(2).fit([["fine"], tokens]),
        lambda model, tokens: lm.perplexity(model, [tokens]),
        lambda model, tokens: model.prob("a", tokens),
        lambda model, tokens: model.next_distribution(tokens),
        lambda model, tokens: lm.generate(model, prompt=tokens),
        lambda model, tokens: lm.surprise(model, tokens),
    ],
)
def test_boundary_symbols_in_input_are_refused_by_name(symbol, use):
    with pytest.raises(ValueError, match=f"reserved token {symbol}"):
        use(lm.NGramModel(2).fit([["a"]]), ["use", symbol, "for", "strikeout"])


@pytest.mark.parametrize("vocabulary", [None, ["a"]])
@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        ("a b", "list of token lists"),
        (None, "list of token lists"),
        (["a b"], "tokenize"),
        ([None], "list of tokens"),
        ([], "empty"),
        ([pd.DataFrame({"token": ["a", "b"]})], "got a table"),
        ([["a", 1]], "must be strings"),
        ([[1]], "must be strings"),
        ([[["a"]]], "must be strings"),
        ([["a", float("nan")]], "must be strings"),
    ],
)
def test_anything_but_token_lists_is_refused(sentences, message, vocabulary):
    with pytest.raises((TypeError, ValueError), match=message):
        lm.NGramModel(2, vocabulary=vocabulary).fit(sentences)
