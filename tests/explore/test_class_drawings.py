"""The handles and drawings of lessons 08 to 11."""

import numpy as np
import pandas as pd
import pytest
from markupsafe import Markup

from lecture_lib import classify, explore, text
from tests.explore.looks import faults
from tests.explore.written import number, sheet, written

TEXTS, LABELS = ["good film", "bad film"], ["yes", "no"]


def words(explorer):
    return Markup(explorer.text().replace("<", " <")).striptags()


def softmax_on_grey(explorer):
    return int(words(explorer).partition("grey points right")[2].split()[2].rstrip("%"))


def carry(explorer, start, end):
    path = np.array([start, end], dtype=float)
    explorer.set(**explorer.handles["points 1"].reached(path, explorer.controls, explorer.values()))


@pytest.fixture(scope="module")
def tagger():
    sentences = [["dogs", "bark", "."], ["old", "cats", "purr", "."]]
    return classify.Tagger().fit(sentences, [["N", "V", "."], ["J", "N", "V", "."]])


def test_clicking_a_confusion_cell_takes_the_row_as_true_and_says_why_none_is_listed():
    explorer = explore.confusion([*"aab"], [*"abb"], texts=["", "one", "two"], why_empty="Hidden.")
    explorer.click("cell", 0, 1)
    assert words(explorer) == "0 of the 1 texts of b went to a. So there is nothing to read here."
    explorer.click("cell", 0, 0)
    assert words(explorer) == "1 of the 2 texts of a went to a. Hidden."


def test_the_knob_moves_the_grey_class_in_any_panel():
    explorer = explore.decision_regions()
    for panel, height in enumerate([3, 1.5, 0], start=1):
        explorer.drag(f"class {panel}", y=height + 0.1)
        assert explorer.values()["height"] == height


def test_a_grey_point_added_among_the_blue_is_a_mistake_until_it_is_carried_home():
    explorer = explore.decision_regions()
    before = words(explorer)
    explorer.click("points 3", -5.5, -3)
    assert softmax_on_grey(explorer) < 100
    carry(explorer, (-5.4, -3), (0, 7))
    assert softmax_on_grey(explorer) == 100
    assert explorer.values()["placed"] == ((180, 0, 7),)
    explorer.press("A small middle")
    assert len(explorer.values()["placed"]) == 1
    explorer.press("Undo my points")
    explorer.set(size=60, height=4.5)
    assert words(explorer) == before


def test_a_carried_point_keeps_its_class():
    explorer = explore.decision_regions()
    carry(explorer, (-3, 0), (5, 0))  # a blue point, into the orange corner
    ((which, *_),) = explorer.values()["placed"]
    assert which < 60
    assert "99% grey points right" in words(explorer)  # softmax gets 179 of 180


def test_training_can_be_dragged_and_presets_keep_the_rate():
    explorer = explore.weight_updates()
    explorer.set(rate=3)
    explorer.drag("time", 1.2)
    assert "baseball health +2.00 +2.00 0" in words(explorer)
    for label in explorer.presets:
        explorer.press(label)
        assert explorer.values()["rate"] == 3


def test_the_table_and_the_long_vector_give_one_score():
    explorer = explore.catalogue()["joint_vector"]()
    explorer.click("label", *explorer.handles["label"].points[4])
    assert {"z = wₖ · x = −2.1 − 3.8 = −5.9", "z = w · f(x, y) = −2.1 − 3.8 = −5.9"} <= {
        *written(explorer)
    }
    explorer.click("word", *explorer.handles["word"].points[0])
    assert {"z = wₖ · x = −3.8", "z = w · f(x, y) = −3.8"} <= {*written(explorer)}
    assert words(explorer).endswith("fire: patients & y=sports")
    with pytest.raises(ValueError, match="3 by 3"):
        explore.joint_vector(pd.DataFrame(np.ones((4, 3))))


def test_a_clicked_word_shows_the_taggers_own_weights_however_late_it_comes(tagger):
    tokens = ["dogs", "bark"] * 20
    explorer = explore.tagging(tagger)
    explorer.set(sentence=" ".join(tokens))
    for position in (24, 39):
        explorer.click("word", position)
        drawn, weights = sheet(explorer), tagger.explain(tokens, position)
        assert list(drawn.index[:-2]) == list(weights.index)
        assert np.allclose(drawn[:-2], weights[drawn.columns], atol=0.051)
        assert np.allclose(drawn.loc["sum, z"], weights.sum()[drawn.columns], atol=0.051)
        chances = tagger.predict_proba([tokens]).iloc[position]
        assert np.allclose(drawn.loc["softmax, P"], chances[drawn.columns], atol=0.0051)


def test_a_short_sentence_names_the_position_that_is_shown(tagger):
    explorer = explore.tagging(tagger)
    explorer.set(sentence="Hi")
    assert written(explorer)[0].startswith("“Hi”, at position 0,")


def test_features_that_do_not_fit_share_a_row_and_still_add_up():
    sentences = [["a", "b"], ["b", "a"]]
    tagger = classify.Tagger(templates=[lambda s, i: [f"{s[i]}{n}" for n in range(9)]])
    tagger.fit(sentences, [["A", "B"], ["B", "A"]])
    drawn = sheet(explore.tagging(tagger, examples={"one": ("a b", 0)}))
    assert drawn.index[-3] == "7 others"  # ten features, and four rows
    assert drawn.loc["sum, z", "A"] == pytest.approx(
        tagger.explain(["a", "b"], 0)["A"].sum(), abs=0.051
    )


def test_striking_out_the_word_that_a_hypothesis_adds_makes_it_follow():
    explorer = explore.catalogue()["entailment"]()
    explorer.set(premise="The dog is asleep.", hypothesis="The shy dog is asleep.")
    for verdict in ("entails", "neutral", "entails"):
        explorer.click("word", 5)
        assert sheet(explorer).columns[0] == verdict
    explorer.press("Swap the two")
    assert explorer.values()["cut_premise"] == ((1, "shy"),)


def test_striking_out_both_clues_leaves_the_best_known_armstrong():
    explorer = explore.catalogue()["linking_toy"]()
    explorer.click("word", 4)
    assert "shared Lance Armstrong" in words(explorer)
    explorer.click("word", 8)
    assert "shared Neil Armstrong" in words(explorer)
    explorer.set(sentence="[Armstrong] went for a ride on his bike.")  # other words in those places
    assert "shared Lance Armstrong" in words(explorer)


def test_the_coins_dot_can_be_dragged_and_its_presets_keep_the_tosses():
    explorer = explore.coin_likelihood()
    explorer.set(heads=1, tails=4)
    explorer.drag("logarithm", 0.101)
    assert f"{0.1 * 0.9**4:.3g} likelihood" in words(explorer)
    explorer.press("The peak")
    explorer.press("Twenty times the tosses")
    assert explorer.values() == {"p": 0.2, "heads": 20, "tails": 80}
    explorer.drag("likelihood", 1)
    assert "−∞" in words(explorer)
    assert "below the chart" in words(explorer)


def test_both_stories_show_their_models_numbers():
    explorer, bag = explore.two_stories(TEXTS, LABELS), text.BagOfWords()
    logistic = classify.LogisticRegression().fit(bag.fit_transform(TEXTS), LABELS)
    explorer.set(sentence="good film zebra")
    assert "Multiply: P(x, y) = 0.08" in written(explorer)  # 1/2 × 2/5 × 2/5
    assert "Bayes' rule: P(y | x) = 0.67" in written(explorer)
    assert words(explorer).endswith("skip: zebra")
    explorer.click("label", *explorer.handles["label"].points[0])
    assert "Multiply: P(x, y) = 0.04" in written(explorer)
    explorer.set(sentence=(long := "good bad " * 4 + "bad"))
    assert "5 more words" in written(explorer)
    p = logistic.predict_proba(bag.transform([long]))[0, 0]
    assert f"Sigmoid: P(y | x) = {p:.2f}" in written(explorer)


def test_evidence_reads_every_word_and_its_axis_holds_the_staircase():
    explorer = explore.evidence(TEXTS, LABELS)
    explorer.set(sentence="good " * 60 + "bad " * 61)
    assert "121 of 121 words read −0.69 log odds 0.333" in words(explorer)
    assert number(written(explorer)[5]) >= 60 * np.log(2)
    assert not faults(explorer)
    explorer.click("word", 1)
    assert "2 of 121 words read +1.39" in words(explorer)
    explorer.drag("dot", 0)
    explorer.press("Word by word")
    assert "1 of 121" in words(explorer)
    explorer.drag("dot", 960)
    explorer.set(sentence="good " * 200)
    assert "200 of 200" in words(explorer)
