import re

import numpy as np
import pandas as pd
import pytest
from markupsafe import Markup

from lecture_lib import explore
from lecture_lib.classify import LogisticRegression, NaiveBayes
from lecture_lib.datasets import Splits
from lecture_lib.explore.decision_regions import _where_all_positive
from lecture_lib.text import BagOfWords

TEXTS, LABELS = ["good film", "bad film"], ["yes", "no"]


def words(explorer):
    return Markup(explorer.text().replace("<", " <")).striptags()


def test_swapping_two_words_changes_the_vector_only_when_it_has_pairs():
    explorer = explore.sentence_vector(["the plot was not good", "not bad acting"])
    for ngrams, same in ((1, True), (2, False)):
        explorer.set(ngrams=ngrams)
        before = words(explorer).partition("Non-zero")[2]
        explorer.press("Swap good and bad")
        assert (words(explorer).partition("Non-zero")[2] == before) == same


def test_word_contributions_add_up_to_the_models_probability():
    bag = BagOfWords()
    explorer = explore.word_contributions(NaiveBayes().fit(bag.fit_transform(TEXTS), LABELS), bag)
    explorer.set(sentence="good good zebra")  # odds of 2 × 2 to 1
    assert "good +0.69 good +0.69 zebra unknown" in words(explorer)
    assert "0.80 P(yes)" in words(explorer)


def test_evidence_counts_only_the_words_read_so_far():
    explorer = explore.evidence(TEXTS, LABELS)
    explorer.set(sentence="good bad bad", read=1)
    assert "0.667 P(yes)" in words(explorer)
    explorer.set(read=3, alpha=0.5)  # each word now moves the odds threefold
    assert "0.250 P(yes)" in words(explorer)


def test_three_heads_and_a_tail_are_likeliest_at_three_quarters():
    explorer = explore.coin_likelihood()
    explorer.press("The peak")
    assert f"{27 / 256:.3f} likelihood" in words(explorer)
    assert "0.75 best p" in words(explorer)
    explorer.set(heads=0, tails=0)
    assert "any best p" in words(explorer)


def test_the_middle_of_three_classes_gets_no_yes_but_often_the_highest_score():
    explorer = explore.decision_regions()
    shares = {}
    for preset in explorer.presets:
        explorer.press(preset)
        found = re.search(r"grey points right (\d+)% (\d+)% (\d+)%", words(explorer))
        shares[preset] = [int(share) for share in found.groups()]
    assert shares["Three in a row"][0] == 0
    assert shares["Three in a row"][1] > 50
    assert shares["A small middle"][1] < 50 < shares["A small middle"][2]


def test_a_region_is_the_frame_cut_by_each_line():
    corners = _where_all_positive(np.array([[1.0, 0, -2], [0, -1, 0]]))
    assert set(map(tuple, corners.round(9))) == {(2, -3.5), (6, -3.5), (6, 0), (2, 0)}


def test_the_first_update_from_zero_moves_two_thirds_to_the_gold_class():
    explorer = explore.weight_updates()
    explorer.press("One more update")
    assert "W drug patients baseball health +0.67 +0.67 0 sports -0.33 -0.33 0" in words(explorer)


def test_a_confusion_cell_lists_its_own_texts_and_counts_hidden_ones():
    explorer = explore.confusion([*"aaab"], [*"bbaa"], texts=["<b>one", "", "two", "three"])
    assert words(explorer) == "2 of the 3 texts of a went to b. <b>one"
    explorer.press("Next commonest mistake")
    assert words(explorer) == "1 of the 1 texts of b went to a. three"


def test_a_confusion_matrix_with_no_mistakes_can_be_explored():
    explorer = explore.confusion([1, 2], [1, 2], texts=["one", "two"])
    explorer.press("Next commonest mistake")
    assert words(explorer).endswith("one")


def test_the_wrong_number_of_classes_is_named():
    table, bag = pd.DataFrame({"text": [*"aab"], "label": [*"xyz"]}), BagOfWords()
    with pytest.raises(ValueError, match="3 classes"):
        explore.evidence(table.text, table.label)
    with pytest.raises(ValueError, match="3 classes"):
        explore.regularisation(Splits(table, table, table))
    model = LogisticRegression().fit(bag.fit_transform(table.text), table.label)
    with pytest.raises(ValueError, match="3 classes"):
        explore.word_contributions(model, bag)
    with pytest.raises(ValueError, match="30 classes are too many"):
        explore.confusion(range(30), range(30), texts=[""] * 30)
