import pytest

from lecture_lib import datasets, explore, structure
from tests.explore.looks import faults


@pytest.fixture(scope="module")
def polarity():
    return explore.catalogue()["phrase_polarity"]()


def click(explorer, spot):
    explorer.click("node", *explorer.handles["node"].points[spot])


def test_a_click_adds_not_and_another_takes_it_away(polarity):
    polarity.set(phrase="good but dull")
    assert "network says negative" in polarity.text()
    click(polarity, 1)
    assert polarity.values() == {"phrase": "good (but (not dull))"}
    assert "network says positive" in polarity.text()
    click(polarity, -1)
    assert polarity.values() == {"phrase": "good (but dull)"}


@pytest.mark.parametrize(
    ("phrase", "said"), [("(not good", "never closed"), ("not fine", "does not know “fine”")]
)
def test_a_phrase_that_cannot_be_read_is_explained(polarity, phrase, said):
    polarity.set(phrase=phrase)
    assert said in polarity.text()


@pytest.mark.parametrize("name", ["phrase_polarity", "composition", "composition_categories"])
def test_the_tallest_and_widest_trees_fit(name):
    explorer = explore.catalogue()[name]()
    for phrase in ["not " * 9 + "moving", "(" * 9 + "good " + "clever) " * 9, "(very slow) " * 5]:
        explorer.set(phrase=phrase)
        assert explorer.handles
        assert not faults(explorer), phrase


def test_a_click_shows_how_that_node_is_made():
    model = datasets.pretrained_tree_network("tree_negation")
    explorer = explore.composition(model, ["not (not good)"])
    assert "“not” and “not good” make positive" in explorer.text()
    click(explorer, 0)
    assert "“not” and “good” make negative" in explorer.text()


def test_an_untrained_model_is_refused():
    with pytest.raises(TypeError, match="trained"):
        explore.composition(structure.TreeNetwork(), ["a b"])
