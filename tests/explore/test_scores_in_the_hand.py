"""The handles and drawings of the lessons on scores, rankings and significance."""

import re

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from sklearn import metrics as oracle

from lecture_lib import datasets, explore, plots, significance
from lecture_lib.plots import palette
from lecture_lib.plots.drawings.sheet import Sheet
from tests.explore.looks import Watcher


def words(explorer):
    return " ".join(re.sub(r"<[^>]+>", " ", explorer.text()).split())


def sheet_of(figure):
    (sheet,) = figure.findobj(Sheet)
    return sheet


def written(figure):
    return " | ".join(word[2] for word in sheet_of(figure).words)


def areas(figure, wanted):
    shapes = sheet_of(figure).shapes.items()
    return [path.get_extents().size.prod() for s, paths in shapes if wanted(s) for path in paths]


def assert_lines_stay_inside(axes):
    for line in axes.lines:
        points = line.get_transform().transform(line.get_xydata())
        points = points[~np.isnan(points).any(axis=1)]
        room = axes.bbox.padded(0.01)
        assert ((room.min <= points) & (points <= room.max)).all()


def test_the_overlapping_sets_are_to_scale_and_give_scikit_learns_scores(rng):
    truth, flags = rng.random((2, 500)) < [[0.3], [0.2]]
    figure = plots.overlapping_sets(truth, flags, title="Sets")
    (everything,) = areas(figure, lambda style: style.layer == 0)
    overlap, *in_bars = areas(figure, lambda style: style.fill == palette.MARK)
    precision, recall = oracle.precision_score(truth, flags), oracle.recall_score(truth, flags)
    assert overlap / everything == pytest.approx(np.mean(truth & flags))
    assert in_bars[0] / in_bars[1] == pytest.approx(precision / recall)
    assert re.findall(r"= ([\d.]+)", written(figure)) == [f"{precision:.2f}", f"{recall:.2f}"]


def test_a_drawing_fits_the_axes_given_and_its_type_shrinks_with_it():
    figure = Figure(figsize=(9.6, 3.6), dpi=72)
    half = figure.add_axes((0, 0, 0.5, 1))
    assert plots.ap_as_area([1, 0], title="A title", ax=half) is figure
    assert figure.axes == [half]
    widths = []
    for drawn in (figure, plots.ap_as_area([1, 0], title="A title")):
        drawn.set_dpi(72)
        drawn.draw(seen := Watcher(drawn))
        widths.append(seen.texts[0][1].width)
    assert widths[0] == pytest.approx(widths[1] / 2, rel=0.02)


def test_an_empty_set_has_no_precision():
    figure = plots.overlapping_sets([1, 0], [0, 0], title="Nothing flagged")
    assert "Precision: 0 ÷ 0 is undefined" in written(figure)
    assert "Recall: 0 ÷ 1 = 0.00" in written(figure)


@pytest.mark.parametrize("n_relevant", [4, 10])
def test_the_strips_cover_average_precision_of_the_square(n_relevant):
    figure = plots.ap_as_area([1, 0, 1, 1, 0, 1], n_relevant=n_relevant, title="AP")
    (square,) = areas(figure, lambda style: style.layer == 0)
    strips = areas(figure, lambda style: style.edge == palette.POSITIVE)
    ap = (1 + 2 / 3 + 3 / 4 + 4 / 6) / n_relevant
    assert sum(strips) / square == pytest.approx(ap)
    assert f"AP = {ap:.2f}" in written(figure)


@pytest.mark.parametrize(("relevance", "cause"), [([1] * 13, "room for 12"), ([0, 0], "0 ÷ 0")])
def test_a_list_that_has_no_picture_is_refused(relevance, cause):
    with pytest.raises(ValueError, match=cause):
        plots.ap_as_area(relevance, title="AP")


def test_prevalence_is_dragged_and_its_presets_keep_the_other_slider():
    explorer = explore.prevalence()
    explorer.drag("bell", 3.02)
    explorer.drag("share", y=0.05)
    assert explorer.values() == pytest.approx({"separation": 3, "share": 0.05})
    explorer.press("1 in 100")
    assert explorer.values() == pytest.approx({"separation": 3, "share": 0.01})


def test_results_are_dragged_one_after_another_and_clicked_to_regrade():
    explorer = explore.ranking()
    explorer.drag("result 1", 5)
    assert explorer.values()["grades"] == "0 1 1 0 1 1 0 0"
    explorer.drag("result 6", 1)
    assert "(1/1 + 2/3 + 3/4 + 4/6) / 4" in explorer.text()
    assert "gain" in explorer.now.readout.unused
    for grade in "2301":
        explorer.click("grade", 3, 1)
        assert explorer.values()["grades"] == f"1 0 {grade} 1 0 1 0 0"
        assert ("gain" in explorer.now.readout.unused) == (grade in "01")
    explorer.drag("k", 3.2)
    explorer.press("Swap 1 and 2")
    assert "0.667 P@3" in words(explorer)
    explorer.set(by=-2)
    assert "stops at rank 1" in words(explorer)


def test_the_ranking_explorers_area_is_average_precision():
    explorer = explore.ranking()
    explorer.set(missed=2)
    x, y = explorer._figure.axes[1].patches[0].get_xy().T
    assert np.trapezoid(y, x) == pytest.approx((1 + 2 / 3 + 3 / 4 + 4 / 6) / 6)


def test_the_search_box_is_read_further_down_and_keeps_the_query_and_topic():
    texts = [f"tea {'pot ' * n}" for n in range(8)] + ["oil"]
    queries, qrels = {"fuel": "oil", "drink": "tea"}, {"fuel": {8: 1}, "drink": {6: 1}}
    box = explore.search_box(datasets.SearchTask(texts, queries, qrels))
    box.set(topic="drink")
    box.press("Use this topic's own query")
    box.drag("window", 8)
    assert "✗ 6. (6 words)" in words(box)
    assert "✓ 7. (7 words)" in words(box)
    box.drag("window", 20)
    assert "The list ends at rank 8" in words(box)
    box.drag("k1", 10, 2.5)
    assert box.values()["k1"] == 2  # 10 × 3 / (10 + 2)
    box.set(query="tea zebra")
    box.press("Ignore repeats")
    assert "on the topic drink. In no document, and so ignored: zebra." in words(box)
    assert list(box.now.readout.unused) == ["b"]


@pytest.mark.parametrize("paired", [True, False])
def test_a_clicked_resample_is_the_librarys_and_lies_where_it_was_clicked(rng, paired):
    truth, a, b = rng.integers(2, size=(3, 300))
    tests = (
        significance.unpaired_bootstrap(truth, a, truth, b),
        significance.paired_bootstrap(truth, a, b),
    )
    explorer = explore.resampling(truth, a, {"other": b})
    explorer.set(paired=paired)
    for x, y in explorer.handles["pile"].points[::7]:
        explorer.click("pile", x, y)
        gap = tests[paired].resampled[explorer.values()["picked"] - 1]
        right_a, right_b = map(int, re.findall(r"gets (\d+)", written(explorer._figure)))
        assert (right_a - right_b) / 300 == pytest.approx(gap)
        assert abs(gap - x) < explorer.handles["pile"].size[0] / 2


@pytest.mark.parametrize("paired", [True, False])
def test_the_squares_are_the_whole_resample_of_fifteen_items(paired):
    a = np.arange(15) < 8
    explorer = explore.resampling([True] * 15, a, {"opposite": ~a})
    explorer.set(paired=paired)
    squares = [
        (path.vertices[::5], style.fill)
        for style, paths in sheet_of(explorer._figure).shapes.items()
        for path in paths
    ]
    above = sorted(x for corners, _ in squares for x, y in corners if y < 168)
    below = sorted(x for corners, _ in squares for x, y in corners if y > 168)
    assert len(above) == len(below) == 15
    assert (above == below) == paired
    filled = sum(len(corners) for corners, fill in squares if to_hex(fill) != "#ffffff")
    assert filled == sum(map(int, re.findall(r"gets (\d+)", written(explorer._figure))))


def test_each_items_part_adds_up_to_the_lead_and_agreements_cancel_only_when_paired():
    explorer = explore.one_resample([1, 1, 0, 0, 1], [1, 0, 1, 0, 1])
    moved = set()
    for _ in range(4):
        rows = []
        for x, y in explorer.handles["item"].points[:5]:
            explorer.click("item", x, y)
            rows.append(re.findall(r"-?\d+", words(explorer).replace("−", "-"))[-6:])
        a, b, paired, own_a, own_b, unpaired = np.array(rows, dtype=int).T
        leads = re.findall(r"lead: (\d+) − (\d+)", written(explorer._figure))
        assert [int(x) - int(y) for x, y in leads] == [paired.sum(), unpaired.sum()]
        assert a.sum() == own_a.sum() == own_b.sum() == 5
        assert a.tolist() == b.tolist()
        assert paired.tolist() == [0, a[1], -a[2], 0, 0]
        moved.add(unpaired[0])
        explorer.press("Draw again")
    assert moved != {0}


@pytest.mark.parametrize("marks", [[1] * 13, [1], [0, 2]])
def test_one_resample_says_what_it_takes(marks):
    with pytest.raises(ValueError, match="2 to 12 marks"):
        explore.one_resample(marks, marks)


@pytest.mark.parametrize(("size", "gap"), [(100, 1), (100, 5), (384_000, 0.1), (1e6, 0)])
def test_both_bells_of_power_are_whole_and_wide(size, gap):
    explorer = explore.power()
    explorer.set(size=size, gap=gap)
    left = explorer._figure.axes[0]
    assert_lines_stay_inside(left)
    assert np.ptp(left.lines[0].get_xdata()) > np.ptp(left.get_xlim()) / 2


def test_power_is_dragged_by_its_bell_and_along_its_curve():
    explorer = explore.power()
    explorer.drag("gap", 2.01)
    explorer.drag("size", 10_000)
    assert explorer.values() == pytest.approx({"gap": 2, "size": 10_000, "agreement": 90})


@pytest.mark.parametrize("method", ["bootstrap", "Wilson"])
def test_every_interval_of_ten_items_is_whole_wherever_the_truth_is_dragged(method):
    explorer = explore.coverage()
    for accuracy in (0.6, 0.99):
        explorer.set(size=10, method=method)
        explorer.drag("truth", y=accuracy)
        assert explorer.values()["accuracy"] == accuracy
        assert_lines_stay_inside(explorer._figure.axes[0])


def test_each_kind_of_luck_is_dragged_and_the_intervals_stay_whole():
    explorer = explore.two_kinds_of_luck()
    explorer.set(count_seeds=True, runs=2)
    explorer.drag("seeds", y=1.5)
    assert explorer.values()["spread"] == 1.5  # σ √(2 / 2)
    explorer.drag("items", y=4)
    assert explorer.values()["size"] == pytest.approx(200)
    explorer.set(runs=1, spread=2)
    assert_lines_stay_inside(explorer._figure.axes[0])
    explorer.drag("seeds", y=0)
    assert set(explorer.now.readout.unused) == {"runs", "count_seeds"}


def test_more_settings_are_tried_by_dragging_and_presets_keep_the_spread():
    explorer = explore.winners_curse()
    explorer.set(spread=2)
    explorer.drag("tried", 1)
    assert "0.0 points average flattery" in words(explorer)
    explorer.press("Try a thousand")
    assert explorer.values()["spread"] == 2
