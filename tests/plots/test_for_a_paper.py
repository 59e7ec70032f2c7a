"""Every plot saves as a PDF with real fonts, and draws on axes that it is given."""

import inspect
import io
from functools import partial

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from lecture_lib import classify, metrics, plots, significance, text

ODD = r"$\nosuch$ é"
TABLE = pd.DataFrame({ODD: [0.5, 0.9], "b": [0.6, 0.7]}, index=[10, 100])
BAG = text.BagOfWords()
MODEL = classify.NaiveBayes().fit(BAG.fit_transform(["dull", "fine"]), [ODD, "yes"])
FOUND = metrics.correlation(range(30), [n % 7 + n for n in range(30)])
RESULTS = significance.results_table(
    [0, 1] * 10,
    {ODD: [0, 1] * 7 + [1, 0] * 3, "new": [[0, 1] * n + [1, 0] * (10 - n) for n in (8, 9, 10)]},
    metrics=["accuracy", "macro_f1"],
    baseline=ODD,
    n_resamples=200,
)
PLOTS = {  # each with its number of panels
    partial(plots.bar_chart, pd.Series({ODD: 1.5, "b": 2}), xlabel=ODD): 1,
    partial(plots.confusion_matrix, [ODD, "b"], ["b", "b"]): 1,
    partial(plots.correlation_chart, {(ODD, "a"): FOUND, (ODD, "b"): FOUND}): 2,
    partial(plots.f1_by_class_size, pd.Series([2, 90]), pd.Series([0.1, 0.8])): 1,
    partial(plots.interval_chart, {ODD: (1, 0, 2), "b": (2, 1, 3)}, xlabel=ODD): 1,
    partial(plots.learning_curves, {ODD: TABLE, "b": TABLE}, ylabel=ODD): 2,
    partial(plots.line_chart, TABLE, ylabel=ODD, log_y=True): 1,
    partial(plots.per_query_gaps, TABLE.set_axis(["q", ODD]), measure=ODD): 1,
    partial(plots.pixel_weights, np.eye(2, 4), np.eye(2, 4)): 4,
    partial(plots.pr_and_roc, [0, 1], {ODD: [0.1, 0.9]}): 2,
    partial(plots.results_chart, RESULTS): 2,
    partial(plots.sparsity, np.eye(3)): 1,
    partial(plots.term_weights, MODEL, BAG, n=1): 2,
    partial(plots.timeline, {ODD: 1958, "b": 1986}): 1,
    partial(plots.unit_weights, np.eye(2, 4)): 1,
}
every_plot = pytest.mark.parametrize("draw", PLOTS, ids=lambda draw: draw.func.__name__)


def as_pdf(figure):
    figure.savefig(file := io.BytesIO(), format="pdf")
    return file.getvalue()


def test_every_plot_takes_axes():
    functions = [getattr(plots, name) for name in plots.__all__ if name != "canvas"]
    for function in filter(inspect.isfunction, functions):
        assert "ax" in inspect.signature(function).parameters, function.__name__


@every_plot
def test_a_pdf_embeds_truetype_fonts_and_changes_no_setting(draw):
    before = matplotlib.rcParams["pdf.fonttype"]
    pdf = as_pdf(draw(title=ODD))
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf
    assert (b"/Subtype /Image" in pdf) == (draw.func in (plots.pixel_weights, plots.unit_weights))
    assert matplotlib.rcParams["pdf.fonttype"] == before


@every_plot
def test_a_plot_draws_only_on_the_axes_given_and_keeps_text_as_text(draw):
    figure = Figure()
    spare, *given = figure.subplots(1, PLOTS[draw] + 1)
    assert draw(title=ODD, ax=given[0] if len(given) == 1 else given) is figure
    assert figure.axes == [spare, *given]
    assert all(axes.has_data() for axes in given)
    assert not spare.has_data()
    assert not figure.get_suptitle()
    assert len(given) > 1 or given[0].get_title("left") == ODD
    figure.draw_without_rendering()  # as maths, the odd text would raise
    assert not any(one.get_parse_math() for one in figure.findobj(Text) if ODD in one.get_text())


def test_powers_of_ten_on_ones_own_logarithmic_axis_are_still_typeset():
    with plots.canvas("A line") as figure:
        figure.subplots().semilogy([1, 1e6])
    as_pdf(figure)
    assert all(label.get_parse_math() for label in figure.axes[0].get_yticklabels())


def test_axes_of_the_wrong_kind_or_number_are_refused():
    with pytest.raises(TypeError, match="ax must be"):
        plots.timeline({"a": 1}, title="T", ax=Figure())
    with pytest.raises(ValueError, match="needs 2 axes"):
        plots.results_chart(RESULTS, title="T", ax=Figure().subplots())


@pytest.mark.parametrize(
    ("shares", "written"), [(False, ["1", "1", "3"]), (True, ["100%", "25%", "75%"])]
)
def test_a_confusion_matrix_has_true_classes_down_the_side(shares, written):
    figure = plots.confusion_matrix(
        list("aaaab"), list("aaabb"), labels=["b", "a", "c"], shares=shares
    )
    (axes,) = figure.axes
    assert [label.get_text() for label in axes.get_yticklabels()] == ["b", "a", "c"]
    assert axes.yaxis_inverted()
    cells = {label.get_position(): label.get_text() for label in axes.texts}
    assert cells == dict(zip([(0, 0), (0, 1), (1, 1)], written, strict=True))


def test_too_many_classes_to_read_are_refused():
    with pytest.raises(ValueError, match="61 classes"):
        plots.confusion_matrix(range(61), range(61))


def test_a_results_chart_shows_each_score_interval_and_run():
    accuracy, f1 = plots.results_chart(RESULTS, title="T").axes
    assert (accuracy.get_xlabel(), f1.get_xlabel()) == ("accuracy", "macro_f1")
    assert [label.get_text() for label in accuracy.texts] == ["0.700", "0.900"]
    drawn = [tuple(line.get_xdata()) for line in accuracy.lines]
    assert RESULTS.estimates["new", "accuracy"].interval in drawn
    assert pytest.approx((0.8, 0.9, 1.0)) in drawn
    assert pytest.approx((0.7, 0.7)) in drawn  # the baseline
    with pytest.raises(TypeError, match="results_table"):
        plots.results_chart(RESULTS.to_frame(), title="T")
