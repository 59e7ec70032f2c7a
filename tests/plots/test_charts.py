import io
from itertools import combinations

import pandas as pd
import pytest
from PIL import Image

from lecture_lib import plots

AWKWARD = r"$\nosuchcommand$ 猫"


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plots.line_chart(
            pd.DataFrame({AWKWARD: [1, 9]}), title=AWKWARD, ylabel="y", log_y=True
        ),
        lambda: plots.bar_chart(pd.Series({AWKWARD: -1.5}), title=AWKWARD, xlabel="x"),
        lambda: plots.interval_chart({AWKWARD: (1, 0, 2)}, title=AWKWARD, xlabel="x", reference=0),
        lambda: plots.pr_and_roc([0, 1], {AWKWARD: [0.1, 0.9]}, title=AWKWARD),
    ],
)
def test_names_are_drawn_as_text_on_white_with_a_description(draw):
    data, about = draw()._repr_mimebundle_()
    assert Image.open(io.BytesIO(data["image/png"])).convert("RGB").getpixel((0, 0)) == (255,) * 3
    assert about["image/png"]["alt"] == AWKWARD
    assert data["image/png"] == draw().png()


def test_the_names_of_lines_that_end_together_do_not_overlap():
    figure = plots.line_chart(pd.DataFrame({name: [0, 1] for name in "abcd"}), title="", ylabel="")
    figure.png()
    boxes = [label.get_window_extent() for label in figure.axes[0].texts]
    assert len(boxes) == 4
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_an_axis_of_whole_numbers_is_ticked_at_round_ones():
    table = pd.DataFrame({"a": range(5)}, index=[10, 15, 20, 25, 30])
    axes = plots.line_chart(table, title="", ylabel="").axes[0]
    low, high = axes.get_xlim()
    assert [x for x in axes.get_xticks() if low <= x <= high] == list(table.index)


@pytest.mark.parametrize("values", [[110, 190], [250, 4000], [0.002, 0.09], [1, 1e6]])
def test_a_logarithmic_axis_has_enough_labels_to_be_read(values):
    figure = plots.line_chart(pd.DataFrame({"a": values}), title="", ylabel="", log_y=True)
    figure.png()
    low, high = figure.axes[0].get_ylim()
    labels = figure.axes[0].get_yticklabels(which="both")
    assert sum(bool(one.get_text()) and low <= one.get_position()[1] <= high for one in labels) >= 3


def test_a_long_label_leaves_room_for_the_bars():
    chart = plots.bar_chart(pd.Series({"word " * 22: 1.0, "b": 2.0}), title="T", xlabel="x")
    chart.png()
    assert chart.axes[0].get_position().width > 0.35


def test_a_name_that_starts_with_an_underscore_is_in_the_legend():
    table = pd.DataFrame({"_base": [0.5, 0.6], "new": [0.6, 0.7]}, index=[10, 100])
    chart = plots.learning_curves({"data": table}, title="T", ylabel="y")
    assert [text.get_text() for text in chart.axes[0].get_legend().get_texts()] == ["_base", "new"]
