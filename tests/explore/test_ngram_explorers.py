import html
import re

import numpy as np
import pandas as pd
import pytest

from lecture_lib import explore, lm

OWLS = [s.split() for s in ["owls hunt mice", "owls hunt", "cats hunt mice", "cats nap"]]
TRIGRAM = lm.NGramModel(3).fit(OWLS)


def words(explorer):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", explorer.text())).split())


def test_each_order_shows_its_own_context_and_counts():
    shown = words(explore.next_word_counts(TRIGRAM, context="Nap hunt"))
    assert "bigram after hunt 3 seen, 2 different mice 0.67 </s> 0.33" in shown
    assert "trigram after nap hunt never seen" in shown


def test_surprise_adds_up_to_the_perplexity_and_names_an_unseen_pair():
    explorer = explore.sentence_surprise(TRIGRAM, sentence="Owls hunt mice")
    assert "1.0 owls 0.0 hunt 0.6 mice 0.0 </s> 1.6 bits in all" in words(explorer)
    assert "1.3 perplexity" in words(explorer)
    explorer.set(sentence="owls nap")
    assert "∞ perplexity Never seen in training: owls nap" in words(explorer)


def test_buttons_take_their_words_from_the_caller():
    counts = explore.next_word_counts(TRIGRAM, phrases={"Birds": "Owls"})
    counts.press("Birds")
    assert counts.values()["context"] == "Owls"
    surprise = explore.sentence_surprise(
        TRIGRAM, sentence="Owls hunt mice.", endings={"Odd": "cats"}
    )
    surprise.press("Odd")
    assert surprise.values()["sentence"] == "Owls hunt cats."
    surprise.press("Shuffled")
    shuffled, in_order = surprise.values()["sentence"].split(), ["owls", "hunt", "cats", "."]
    assert shuffled != in_order
    assert sorted(shuffled) == sorted(in_order)
    mass = explore.moving_mass(TRIGRAM, held_out=OWLS, word="hunt", rarer="nap")
    mass.press("Add 0.01, rarer context")
    assert mass.values()["word"] == "nap"


def test_add_one_gives_half_of_hunts_probability_to_five_unseen_words():
    explorer = explore.moving_mass(TRIGRAM, held_out=[["hunt", "cats"], ["hunt"]], word="hunt")
    assert "2 words were seen and 5 were not. The unseen get 50%" in words(explorer)
    assert "came next 1 times in 2" in words(explorer)
    explorer.set(word="voles")
    assert "After an unknown word, 0 words were seen" in words(explorer)


def test_the_best_on_training_text_is_not_the_best_held_out():
    train = pd.DataFrame({"none": [9, 2], "smooth": [10, 4]}, index=[1, 2])
    held_out = pd.DataFrame({"none": [12, np.inf], "smooth": [11, 7]}, index=[1, 2])
    explorer = explore.order_and_smoothing(train, held_out)
    explorer.press("Best on training text")
    assert "2 training perplexity ∞ held-out" in words(explorer)
    explorer.press("Best on held-out text")
    assert "4 training perplexity 7 held-out" in words(explorer)


def test_orders_with_a_gap_are_refused_as_the_slider_would_stop_in_it():
    table = pd.DataFrame({"smooth": [10, 4]}, index=[1, 3])
    with pytest.raises(ValueError, match="rise by one"):
        explore.order_and_smoothing(table, table)


def test_a_tiny_probability_for_unseen_words_is_not_shown_as_zero():
    explorer = explore.moving_mass(TRIGRAM, held_out=OWLS, word="hunt")
    explorer.set(k=1e-4)  # 0.0001 / (3 + 0.0007)
    assert "0.000033" in words(explorer)


def test_a_copied_run_is_named_and_its_source_stays_text():
    line = ["we", "saw", "rome", "and", "then", "went", "home"]
    copies = lm.CopyFinder({"<b>Diary</b>": [line]})
    model = lm.NGramModel(3).fit([line])
    explorer = explore.generator(model, capitals={"rome": "Rome"}, copies=copies)
    assert "We saw Rome and then went home [<b>Diary</b>]" in words(explorer)


def test_a_character_model_continues_its_prompt_letter_by_letter():
    model = lm.NGramModel(4).fit([list("Owls hunt.")])
    assert words(explore.generator(model, prompt="Owls h")).startswith("Owls hunt. Owls hunt.")


def test_the_generator_hides_unfit_samples():
    assert "crap" not in words(explore.generator(lm.NGramModel(2).fit([["crap"]]))).lower()


def test_lower_orders_keep_the_proportions_of_interpolation_weights():
    model = TRIGRAM.with_smoothing(lm.Interpolated([0.1, 0.1, 0.8]))
    explorer = explore.pick_next_word(model, prompt="hunt")
    explorer.set(order=2)
    assert f"mice {(3 / 21 + 2 / 3) / 2 / (1 - 1 / 42):.3f}" in words(explorer)  # without <unk>


def test_picking_words_builds_a_sentence_that_can_be_undone():
    explorer = explore.pick_next_word(TRIGRAM, prompt="")
    explorer.press("+ cats")
    explorer.press("+ nap")
    assert words(explorer).startswith("Cats nap ▁ Only one token")
    explorer.press("Take one back")
    explorer.press("Roll the dice")
    assert explorer.values()["so_far"] in ("cats hunt", "cats nap")


def test_top_p_leaves_the_fewest_words_that_reach_it():
    explorer = explore.sampling_rules(pd.Series([0.2, 0.45, 0.05, 0.3], index=list("abcd")))
    explorer.set(top_p=0.7)
    assert "2 words still possible 0.60 chance of the likeliest" in words(explorer)
    explorer.press("Greedy")
    assert "1 word still possible" in words(explorer)


def test_an_explorer_of_counts_refuses_a_model_without_any():
    with pytest.raises(TypeError, match="not a Mixture"):
        explore.generator(lm.Mixture([TRIGRAM]))
