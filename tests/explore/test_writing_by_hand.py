"""The n-gram explorers' handles and drawings, and what they say about typed text."""

import numpy as np
import pandas as pd
import pytest

from lecture_lib import explore, lm
from tests.explore.looks import faults
from tests.explore.test_ngram_explorers import OWLS, TRIGRAM, words


def test_an_empty_sample_is_drawn_again():
    explorer = explore.generator(lm.NGramModel(1).fit([["owls", "nap"]]))  # a third are empty
    for seed in range(20):
        explorer.set(seed=seed)
        assert "ends the sentence" not in words(explorer)


def test_a_prompt_keeps_its_spelling_and_its_unknown_words_are_named():
    shown = words(explore.generator(TRIGRAM, prompt="iPhone  OWLS don’t hunt"))
    assert shown.startswith("iPhone OWLS don’t hunt")
    assert "does not know “iphone”, “don't”, and reads <unk>" in shown


def test_a_prompt_that_is_a_whole_sentence_is_shown_once_with_the_reason():
    shown = words(explore.generator(TRIGRAM, prompt="Cats nap"))
    assert shown.count("Cats nap") == 1
    assert "The model ends the sentence here" in shown


def test_greedy_keeps_the_prompt_and_order_and_greys_out_the_other_rules():
    explorer = explore.generator(TRIGRAM)
    explorer.set(prompt="cats", order=2)
    explorer.press("Greedy")
    assert (explorer.values()["prompt"], explorer.values()["order"]) == ("cats", 2)
    assert set(explorer.now.readout.unused) == {"seed", "top_p", "top_k"}


def use(explorer, name, **sets):
    """Put the hand on the part of a handle that stands for these values."""
    handle = explorer.handles[name]
    spot = handle.sets.index(sets)
    explorer.drag(name, *([spot] if isinstance(handle, explore.Words) else handle.points[spot]))


def test_the_window_shows_each_factor_and_ends_with_their_product():
    explorer = explore.chain_rule(TRIGRAM, sentence="Owls hunt mice")
    use(explorer, "window", place=1)
    assert "P(owls | <s>) = 0.5. In training, it followed “<s>” in 2 of 4 cases" in words(explorer)
    explorer.press("To the end")
    assert "P(</s> | hunt mice) = 1." in words(explorer)
    assert "The whole sentence: 0.25" in words(explorer)  # 2/4 × 2/2 × 1/2 × 2/2
    explorer.set(order=2)
    assert "The whole sentence: 0.333" in words(explorer)  # 2/4 × 2/2 × 2/3 × 2/2
    assert ">0.67<" in explorer.svg()


def test_the_window_reaches_the_end_of_a_long_sentence_whose_product_would_underflow():
    explorer = explore.chain_rule(lm.NGramModel(1).fit([["owls"]]), sentence="owls " * 1199)
    explorer.press("To the end")
    assert "5.8 × 10⁻³⁶²" in words(explorer)  # 2 to the power of −1200
    assert "of 1201 tokens fit" in words(explorer)
    assert not faults(explorer)


def test_each_word_is_drawn_as_often_as_the_model_says():
    explorer = explore.sampling_loop(lm.NGramModel(2).fit(OWLS), prompt="hunt")
    drawn = []
    for point in explorer.handles["point"].sets:
        use(explorer, "point", **point)
        drawn.append("falls on “mice”" in words(explorer))
    assert drawn == [True] * 67 + [False] * 33  # two times in three


def test_the_loop_appends_to_what_was_typed_and_starts_afresh_after_the_end():
    explorer = explore.sampling_loop(TRIGRAM, prompt="OWLS")
    explorer.press("Append, and draw again")
    assert explorer.values()["so_far"] == "OWLS hunt"
    explorer.set(so_far="cats nap")
    assert "The sentence is finished" in words(explorer)
    explorer.press("Append, and draw again")
    assert explorer.values()["so_far"] == ""


def test_a_clicked_word_is_added_to_the_text_as_it_was_typed():
    counts = explore.next_word_counts(TRIGRAM, context="Voles HUNT")
    use(counts, "word", context="Voles HUNT mice")
    assert "trigram after hunt mice 2 seen" in words(counts)
    assert "does not know “voles”" in words(counts)
    picking = explore.pick_next_word(TRIGRAM, prompt="Don’t HUNT")
    picking.click("word", 0)
    assert picking.values()["so_far"] == "Don’t HUNT mice"
    picking.press("Take one back")
    assert picking.values()["so_far"] == "Don’t HUNT"


def test_the_dice_say_when_they_have_drawn_the_end():
    explorer = explore.pick_next_word(TRIGRAM, prompt="cats nap")
    explorer.press("Roll the dice")
    assert "The dice drew </s>" in words(explorer)


def test_pointing_at_a_token_shows_what_was_expected_in_its_place():
    explorer = explore.sentence_surprise(TRIGRAM, sentence="Owls hunt")
    explorer.click("token", 2)
    assert "gave “</s>” 0.33. Its favourites there: “mice” 0.67, “</s>” 0.33." in words(explorer)


def test_shuffling_works_on_what_was_typed_and_can_be_undone():
    explorer = explore.sentence_surprise(TRIGRAM)
    explorer.set(sentence="Owls hunt mice.")
    explorer.press("Shuffled")
    assert sorted(explorer.values()["sentence"].split()) == [".", "hunt", "mice", "owls"]
    explorer.press("Same words, in order")
    assert explorer.values()["sentence"] == "Owls hunt mice."


def test_dragging_the_cut_sets_top_p():
    explorer = explore.sampling_rules(pd.Series([0.2, 0.45, 0.05, 0.3], index=list("abcd")))
    explorer.drag("cut", y=0.81)
    assert explorer.values()["top_p"] == 0.8
    assert "3 words still possible" in words(explorer)  # 0.45 + 0.3 falls short


@pytest.mark.parametrize(
    ("method", "unused"), [("add-k", "discount"), ("absolute discounting", "k")]
)
def test_dragging_the_bar_moves_the_one_setting_that_applies(method, unused):
    explorer = explore.moving_mass(TRIGRAM, held_out=OWLS, word="hunt", method=method)
    assert set(explorer.now.readout.unused) == {unused}
    explorer.drag("share", 0, 0.2)
    share = int(words(explorer).partition("The unseen get ")[2].partition("%")[0])
    assert abs(share - 20) <= 2
    assert explorer.values()[unused] == explorer.start[unused]


def test_a_context_that_held_out_text_lacks_has_no_share_there():
    explorer = explore.moving_mass(TRIGRAM, held_out=[["owls"]], word="cats hunt")
    assert "never has this context. A bigram looks at the last token only." in words(explorer)
    assert "no cases" in explorer.svg()


def test_a_click_chooses_a_method_and_order_and_infinity_is_marked():
    train = pd.DataFrame({"none": [9, 2], "smooth": [10, 4]}, index=[1, 2])
    held_out = pd.DataFrame({"none": [12, np.inf], "smooth": [8, 7]}, index=[1, 2])
    explorer = explore.order_and_smoothing(train, held_out)
    assert "off the top" not in words(explorer)
    explorer.click("all", 1, 12)
    assert explorer.values() == {"method": "none", "order": 1}
    assert "off the top" in words(explorer)
