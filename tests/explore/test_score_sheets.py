import re

import pytest

from lecture_lib import classify, datasets, explore
from tests.explore.written import sheet, written


def cells(explorer):
    """The readout's table, as rows of plain text."""
    rows = re.findall(r"<tr.*?</tr>", explorer.text())
    return [[re.sub("<.*?>", "", c) for c in re.findall(r"<t[dh].*?</t[dh]>", r)] for r in rows]


@pytest.fixture(scope="module")
def tagging():
    return explore.catalogue()["tagging"]()


@pytest.mark.parametrize(
    ("preset", "tag"),
    [("blocks, the noun", "NNS"), ("blocks, the verb", "VBZ"), ("Invented words", "VBD")],
)
def test_the_best_tag_comes_first(tagging, preset, tag):
    tagging.press(preset)
    assert sheet(tagging).columns[0] == tag


def test_hiding_features_takes_their_rows_away(tagging):
    tagging.press("Reset")
    tagging.set(use="only the word")
    assert list(sheet(tagging).index[:-2]) == ["bias", "word=blocks"]
    tagging.set(use="all but the word")
    assert "word=blocks" not in written(tagging)


def test_swapping_a_pair_turns_entails_into_neutral():
    explorer = explore.catalogue()["entailment"]()
    assert sheet(explorer).columns[0] == "entails"
    explorer.press("Swap the two")
    assert sheet(explorer).columns[0] == "neutral"
    explorer.press("Who chased whom?")  # the failure that the lesson describes
    assert sheet(explorer).columns[0] == "entails"


def test_the_context_chooses_the_armstrong():
    explorer = explore.catalogue()["linking_toy"]()
    winners = {"The cyclist": "Lance", "The county": "Armstrong County", "Other words": "Neil"}
    for preset, winner in winners.items():
        explorer.press(preset)
        assert cells(explorer)[1][0].startswith(winner)
    explorer.set(sentence="[<b>Zandar]")
    assert explorer.text() == "No entry is called “&lt;b&gt;Zandar”. Try another name."


def test_a_linker_with_no_evidence_shows_equal_chances():
    seen = datasets.toy_mentions()
    linker = classify.Linker(datasets.toy_knowledge_base(), templates=["capital"])
    explorer = explore.linking(linker.fit(seen.mention, seen.label))
    assert [w for w in written(explorer) if re.fullmatch(r"\d\.\d\d", w)] == ["0.33"] * 3


def test_a_new_name_vanishes_without_its_capitals():
    train = datasets.person_names().train
    examples = {"Name": ("The painter Frida Kahlo said that she would come.", 3)}
    explorer = explore.tagging(classify.Tagger().fit(train.tokens, train.tags), examples=examples)
    assert sheet(explorer).columns[0] == "PERSON"
    explorer.set(sentence=examples["Name"][0].lower())
    assert sheet(explorer).columns[0] == "O"
