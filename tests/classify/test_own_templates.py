"""A tagger with functions for templates, and with more to a token than its word."""

import pickle

import numpy as np
import pandas as pd
import pytest

from lecture_lib.classify import Tagger

# Only the part of speech tells the two kinds of "Bill" apart.
TABLE = pd.DataFrame(
    {
        "sentence": [7, 7, 3, 3, 3, 7],
        "token": ["Bill", "left", "Bill", "me", "later", "Go"],
        "pos": ["NNP", "VBD", "VB", "PRP", "RB", "VB"],
        "tag": ["PER", "O", "O", "O", "O", "O"],
    },
    index=[9, 8, 7, 0, 0, 1],
)
PARTS = [TABLE.iloc[:2], TABLE.iloc[2:5], TABLE.iloc[5:]]
WORDS, TAGS = ([part[name].tolist() for part in PARTS] for name in ("token", "tag"))
TUPLES = [list(zip(part.token, part.pos, strict=True)) for part in PARTS]


def pos(sentence, i):
    return sentence["pos"][i]


def test_a_function_that_copies_a_template_gives_the_same_tagger():
    own = Tagger(templates=["next", lambda s, i: s[i].lower()]).fit(WORDS, TAGS)
    usual = Tagger(templates=["next", "word"]).fit(WORDS, TAGS)
    pd.testing.assert_frame_equal(own.predict_proba(WORDS), usual.predict_proba(WORDS))


def test_each_kind_of_result_is_a_feature_under_its_templates_name():
    def word(s, i):
        return {"length": len(s[i]), "first": s[i][0]}

    lambdas = [lambda s, i: "a", lambda s, i: ["a", "b"], lambda s, i: None, lambda s, i: i == 0]
    tagger = Tagger(templates=["word", word, *lambdas]).fit(WORDS, TAGS)
    why = tagger.explain(WORDS[0], 0)
    assert why.index.tolist() == [
        *["bias", "word=bill", "word 2: length", "word 2: first=B"],
        *["lambda=a", "lambda 2=a", "lambda 2=b", "lambda 4"],
    ]
    odds = np.exp(why.sum())
    expected = tagger.predict_proba(WORDS).iloc[0].to_dict()
    assert (odds / odds.sum()).to_dict() == pytest.approx(expected)


def test_extra_columns_reach_a_template_from_tuples_and_from_tables():
    tagger = Tagger(templates=["word", lambda s, i: s[i][1]]).fit(TUPLES, TAGS)
    assert tagger.predict(TUPLES) == TAGS
    for given, tags in [(PARTS, TAGS), (PARTS, "tag"), (TABLE, "tag"), (TABLE, TABLE.tag)]:
        found = Tagger(templates=["word", pos]).fit(given, tags)
        assert np.allclose(found.predict_proba(given), tagger.predict_proba(TUPLES))
        assert "pos=VB" in found.explain(PARTS[1], 0).index


def test_a_table_gets_an_answer_for_each_row_and_its_sentences_stay_apart():
    tagger = Tagger(templates=["previous", "next", pos]).fit(TABLE, "tag")
    assert tagger.predict(TABLE.drop(columns="tag")) == TABLE.tag.tolist()
    assert tagger.predict(TABLE.iloc[:0]) == []
    chances = tagger.predict_proba(TABLE)
    assert chances.index.equals(TABLE.index)
    assert np.array_equal(chances, tagger.predict_proba(PARTS))


@pytest.mark.parametrize(
    ("given", "tags"),
    [
        *[(TABLE, "tag"), (TABLE, TABLE.tag.str.lower()), (TABLE, TABLE.tag.to_numpy())],
        *[(PARTS, "tag"), (PARTS, TAGS)],
    ],
)
def test_no_template_is_shown_the_tags(given, tags):
    shown = set()
    Tagger(templates=["word", lambda s, i: shown.update(s.columns)]).fit(given, tags).predict(given)
    assert shown == {"sentence", "token", "pos"}
    with pytest.raises(AttributeError, match=r"no column 'tag'.*kept from templates"):
        Tagger(templates=[lambda s, i: s.tag[i - 1]]).fit(given, tags)


def test_functions_cannot_be_saved_but_can_be_pickled(tmp_path):
    tagger = Tagger(templates=["word", pos]).fit(TABLE, "tag")
    with pytest.raises(TypeError, match=r"cannot store the templates \['pos'\].*pickle"):
        tagger.save(tmp_path / "tagger.npz")
    assert not list(tmp_path.iterdir())
    assert pickle.loads(pickle.dumps(tagger)).predict(PARTS) == TAGS


def test_an_error_in_a_template_says_where_it_arose():
    with pytest.raises(IndexError) as caught:
        Tagger(templates=[lambda s, i: s[i + 1]]).fit(WORDS, TAGS)
    assert caught.value.__notes__ == [
        "In the template 'lambda', at position 1 of ['Bill', 'left']."
    ]


@pytest.mark.parametrize(
    ("templates", "given", "tags", "message"),
    [
        (pos, TABLE, "tag", "list of names or functions"),
        (["pos"], TABLE, "tag", "must be one of"),
        ([lambda s, i: 3], WORDS, TAGS, "'lambda' returned 3"),
        (["word"], TABLE, "label", "no column 'label'"),
        (["word"], TABLE.drop(columns="sentence"), "tag", "no column 'sentence'"),
        (["word"], TABLE.drop(columns="token"), "tag", "no column 'token'"),
        (["word"], TABLE, ["O", "PER"], "table has 6, tags has 2"),
        (["word"], TABLE.assign(token=None), "tag", "column 'token' holds None"),
        (["word"], WORDS, "tag", "tags must be a list"),
    ],
)
def test_bad_templates_and_tables_are_named(templates, given, tags, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Tagger(templates=templates).fit(given, tags)
