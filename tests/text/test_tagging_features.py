import pytest

from lecture_lib.text import position_features, treebank_tokens, word_shape


def test_the_usual_templates_by_hand():
    assert position_features(["Ice", "Blocks", "ROADS"], 1) == [
        *["bias", "word=blocks", "previous=ice", "next=roads"],
        *["suffix=s", "suffix=ks", "suffix=cks", "shape=Xx"],
    ]


def test_a_window_never_wraps_round_the_sentence():
    found = position_features(["A", "b"], 0, templates=["previous", "window", "shapes"])
    assert found == ["bias", "previous=<s>", "two back=<s>", "two on=</s>", "shapes=<s> [X] x"]


def test_a_whole_word_is_not_its_own_suffix():
    assert position_features(["is"], 0, templates=["suffix"]) == ["bias", "suffix=s"]


def test_shapes_work_in_any_script():
    assert [word_shape(word) for word in ["Émile", "МОСКВА", "٣٤", ""]] == ["Xx", "X", "d", ""]


@pytest.mark.parametrize(
    "sentence",
    [
        "He said, \"I can't pay $1,200.50 for Mr. O'Brien's well-worn car.\"",
        "They're in the U.S. (we think), aren't they?",
    ],
)
def test_tokens_agree_with_nltks_treebank_tokeniser(sentence):
    from nltk.tokenize import TreebankWordTokenizer

    assert treebank_tokens(sentence) == TreebankWordTokenizer().tokenize(sentence)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("a sentence", 0), {}, "list of tokens"),
        ((["a", None], 0), {}, "must be strings"),
        ((["a"], 1), {}, "only 1 tokens"),
        ((["a"], -1), {}, "at least 0"),
        ((["a"], 0), {"templates": "word"}, "list of names"),
        ((["a"], 0), {"templates": ["prefix"]}, "must be one of"),
    ],
)
def test_bad_input_is_named(arguments, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        position_features(*arguments, **options)
