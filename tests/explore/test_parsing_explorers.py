import pytest
from matplotlib.figure import Figure

from lecture_lib import classify, explore, plots
from lecture_lib.structure import NeuralParser, oracle
from tests.explore.looks import faults
from tests.explore.written import written

WORDS, TAGS, HEADS = ["Owls", "hunt", "small", "mice"], ["N", "V", "J", "N"], [2, 0, 4, 2]


@pytest.fixture(scope="module")
def parser():
    return NeuralParser().fit([WORDS] * 2, [TAGS] * 2, [HEADS] * 2, epochs=30)


@pytest.fixture
def game():
    return explore.be_the_parser()


@pytest.fixture
def growing(parser):
    return explore.growing_arcs(parser, classify.Tagger().fit([WORDS] * 9, [TAGS] * 9))


def test_the_best_moves_are_the_oracles(game):
    for _ in range(9):  # one more than there are
        game.press("Best move")
    assert "Finished, with 4 of 4 heads right." in game.text()
    assert ", ".join(oracle(HEADS)) in game.text()


def test_an_early_right_arc_costs_the_dependent_that_was_still_to_come(game):
    game.press("Too eager")
    assert "4 of 5 heads can still be right" in game.text()
    assert "Move 5 (right) cost 1." in game.text()
    game.press("Undo")
    assert "5 of 5 heads" in game.text()


def test_clicks_make_allowed_moves_and_another_sentence_starts_afresh(game):
    game.press("Left")
    game.click("move", 333, 262)  # the front of the buffer
    game.click("move", 725, 223)  # the shift button
    game.click("move", 153, 262)  # the second word of the stack
    assert "3 of 8 moves made: shift, shift, left" in game.text()
    game.set(sentence="The old man the boats")
    assert "0 of 10 moves made" in game.text()


def test_the_steps_show_the_parsers_own_decisions(growing, parser):
    growing.set(sentence="Owls hunt small mice")
    assert "Move 8 of 8: right, ROOT → hunt." in growing.text()
    growing.press("Back")
    assert "Move 7 of 8: right, hunt → mice." in growing.text()
    growing.drag("move", *growing.handles["move"].points[2])
    assert "Move 3 of 8: left, Owls ← hunt." in growing.text()
    chances = [f"{p:.2f}" for p in parser.explain(WORDS, TAGS)[2].probabilities]
    assert [word for word in written(growing) if word[1:2] == "."] == chances


@pytest.mark.parametrize("word", ["a", "internationalisation"])
def test_a_long_sentence_is_cut_with_a_notice_and_stays_legible(growing, word):
    growing.set(sentence=f"{word} " * 20, step=17)
    assert "first 15 tokens" in growing.text()
    assert f"only the tag of “{word}”" in growing.text()
    assert not faults(growing)


def test_the_network_is_drawn_with_its_slots_and_probabilities(parser):
    axes = Figure().subplots()
    plots.parser_network(parser, WORDS, TAGS, step=3, title="A move", ax=axes)
    words = [word[2] for word in axes.artists[0].words]
    chances = [f"{p:.2f}" for p in parser.explain(WORDS, TAGS)[2].probabilities]
    assert [word for word in words if word[1:2] == "."] == chances
    in_slot = [words[words.index(slot) - 1] for slot in ("s3", "s2", "s1", "b1", "b2", "b3")]
    assert in_slot == ["ROOT", *WORDS, "none"]


def test_a_tree_is_drawn_with_its_wrong_arcs_apart():
    axes = Figure().subplots()
    plots.dependency_tree(WORDS, [2, 0, 2, 2], true_heads=HEADS, title="A slip", ax=axes)
    counts = {style.edge: len(paths) for style, paths in axes.artists[0].shapes.items()}
    colours = plots.palette.MODEL, plots.palette.NEGATIVE, plots.palette.NEUTRAL
    assert [counts[colour] for colour in colours] == [3, 1, 1]
    with pytest.raises(ValueError, match="at most 15"):
        plots.dependency_tree(["a"] * 16, range(16), title="Too long")
