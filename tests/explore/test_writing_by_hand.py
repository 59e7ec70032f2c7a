"""The n-gram explorers' handles and drawings, and what they say about typed text."""

from lecture_lib import explore, lm
from tests.explore.test_ngram_explorers import TRIGRAM, words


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
