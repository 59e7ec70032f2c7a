import numpy as np
import pandas as pd
import pytest

from lecture_lib import plots

LABELS = {
    "line_chart": "ylabel",
    "bar_chart": "xlabel",
    "interval_chart": "xlabel",
    "learning_curves": "ylabel",
}


@pytest.mark.parametrize(
    ("chart", "given", "message"),
    [
        ("line_chart", [pd.DataFrame()], "table is empty"),
        ("line_chart", [pd.Series([1, 2])], "DataFrame, not a Series"),
        ("line_chart", [pd.DataFrame({"a": ["x"]})], "only numbers"),
        ("bar_chart", [{"a": 1}], "Series, not a dict"),
        ("bar_chart", [pd.Series([1, np.inf])], "infinity at position 1"),
        ("interval_chart", [{}], "rows is empty"),
        ("interval_chart", [{"a": (1, 2)}], "estimate, low, high"),
        ("pr_and_roc", [[0, 1], [0.1, 0.2]], "systems must be a dict"),
        ("learning_curves", [{"a": [1]}], r"tables\['a'\] must be"),
        ("f1_by_class_size", [[1], [1]], "sizes must be"),
        ("timeline", [[1958]], "name: year"),
        ("correlation_chart", [[0.5]], "found must be a dict"),
    ],
)
def test_a_chart_names_what_it_cannot_draw(chart, given, message):
    label = {LABELS[chart]: "a label"} if chart in LABELS else {}
    with pytest.raises((TypeError, ValueError), match=message):
        getattr(plots, chart)(*given, title="A title", **label)
