import pandas as pd
import pytest

from lecture_lib import datasets, explore, plots


@pytest.fixture(scope="module")
def built():
    return explore.ranking()


@pytest.fixture
def ranking(built):
    built.press("Reset")
    return built


@pytest.mark.parametrize(
    ("button", "working"),
    [
        ("Reset", "(1/1 + 2/3 + 3/4 + 4/6) / 4"),
        ("Swap 1 and 2", "(1/2 + 2/3 + 3/4 + 4/6) / 4"),
        ("Swap 6 and 7", "(1/1 + 2/3 + 3/4 + 4/7) / 4"),
        ("Perfect, but half missing", "4/4 + 0 + 0 + 0 + 0) / 8"),
    ],
)
def test_the_readout_shows_the_working_of_average_precision(ranking, button, working):
    ranking.press(button)
    assert working in ranking.text()


def test_a_buried_best_result_lowers_ndcg_and_more_so_with_exponential_gain(ranking):
    ranking.press("Best one buried")
    assert ">0.750<" in ranking.text()  # (1 + 0.631 + 0.5 + 3 × 0.431) / (3 + 0.631 + 0.5 + 0.431)
    ranking.set(gain="exponential")
    assert ">0.601<" in ranking.text()  # the same, with 7 for 3
    ranking.set(by=-7)
    assert ranking.text().count(">1.000<") == 2


def test_a_result_can_be_moved_regraded_and_left_there(ranking):
    ranking.set(move=2, by=3)
    ranking.press("Grade it 3")
    ranking.press("Keep this order")
    assert [ranking.values()[name] for name in ("grades", "move", "by")] == [
        "1 1 1 0 3 1 0 0",
        5,
        0,
    ]


def test_mistyped_grades_and_a_list_with_nothing_relevant_are_explained(ranking):
    ranking.set(grades="9 x")
    assert "read as 0 0 0 0 0 0 0 0" in ranking.text()
    assert "undefined" in ranking.text()


def test_the_search_box_marks_what_is_relevant_and_shows_text_as_text():
    texts = ["<b>tea</b> tea", "tea with a long tail of other words", "oil"]
    box = explore.search_box(datasets.SearchTask(texts, {"drink": "tea"}, {"drink": {1: 1}}))
    assert box.text().count("AP 0.50") == 2
    assert box.text().index("✗") < box.text().index("✓")
    assert "&lt;b&gt;tea" in box.text()
    box.set(k1=0.0)
    assert "AP 0.75" in box.text()  # a tie: first or second with equal chance
    box.set(query="zebra")
    assert "No document" in box.text()


def test_per_query_gaps_are_sorted_and_wins_counted():
    scores = pd.DataFrame({"A": [0.1, 0.9, 0.5], "B": [0.3, 0.4, 0.5]}, index=["x", "y", "z"])
    (axes,) = plots.per_query_gaps(scores, title="Gaps", measure="AP").axes
    assert [bar.get_height() for bar in axes.patches] == pytest.approx([0.5, 0, -0.2])
    assert [label.get_text() for label in axes.get_xticklabels()] == ["y", "z", "x"]
    assert {"A is better on 1", "B is better on 1"} <= {text.get_text() for text in axes.texts}
